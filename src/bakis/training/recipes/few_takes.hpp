#pragma once

#include "bakis/recognizer/model/model_data.hpp"
#include "bakis/training/training_set.hpp"

namespace bakis {

/// Whether the options name this recipe, or leave the choice open and the corpus is small enough.
/// Throws Error if they name it along with a setting that it does not have.
bool wants_few_takes(const Corpus& corpus, const TrainingOptions& options);

/// Learns from one to a few takes of each word, with the inner layers of `lender`, a neural model
/// at the set's rate. There are too few takes to hold any out, so the model comes whole, with its
/// confidence set.
ModelData learn_from_few_takes(const TrainingSet& set, const ModelData& lender,
                               const TrainingOptions& options);

}  // namespace bakis
