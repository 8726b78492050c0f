#pragma once

#include "bakis/training/train.hpp"

namespace bakis {

/// The model, moved toward the speaker or room of a few transcribed recordings. It keeps all of
/// its words, spoken there or not. Of the options, it heeds the aliases, noises, rooms, threads,
/// seed and log. Throws Error, with file and line for a word that the model lacks.
Model adapt(const Model& model, const Corpus& corpus, const TrainingOptions& options = {});

}  // namespace bakis
