#pragma once

// Recognition, alignment and training. docs/cpp.md is the guide.

#include "bakis/frontend/audio_file.hpp"
#include "bakis/recognizer/alignment.hpp"
#include "bakis/recognizer/recognizer.hpp"
#include "bakis/support/error.hpp"
#include "bakis/training/train.hpp"
