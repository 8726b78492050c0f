#pragma once

#include "bakis/recognizer/model/model_data.hpp"
#include "bakis/training/training_set.hpp"

namespace bakis {

// Each moves a copy of the model's acoustics toward the set, all of whose words the model has.

void adapt_acoustics(CodebookAcoustics& acoustics, const Model& model, const TrainingSet& set,
                     const TrainingOptions& options);
void adapt_acoustics(GaussianAcoustics& acoustics, const Model& model, const TrainingSet& set,
                     const TrainingOptions& options);
void adapt_acoustics(NeuralAcoustics& acoustics, const Model& model, const TrainingSet& set,
                     const TrainingOptions& options);

}  // namespace bakis
