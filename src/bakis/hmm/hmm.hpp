#pragma once

// Hidden Markov models for any data. docs/hmm.md is the guide.

#include "bakis/hmm/files/model_file.hpp"
#include "bakis/hmm/files/sequence_file.hpp"
#include "bakis/hmm/fit.hpp"
#include "bakis/hmm/inference.hpp"
#include "bakis/hmm/markov_chain.hpp"
#include "bakis/hmm/model/shapes.hpp"
#include "bakis/hmm/sampling.hpp"
