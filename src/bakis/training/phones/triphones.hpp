#pragma once

#include "bakis/training/word_models.hpp"

namespace bakis {

/// Trains a model of each phone from a flat start, aligns the takes with those, and ties the states
/// of the triphones that were heard. Contexts stop at the edges of words, so a word sounds the same
/// to the search wherever it stands.
WordModels start_triphones(const TrainingSet& set, const FeatureOptions& features,
                           const WordModelSizes& sizes, bool held_out,
                           const TrainingOptions& options);

}  // namespace bakis
