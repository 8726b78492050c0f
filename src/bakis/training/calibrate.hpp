#pragma once

#include "bakis/recognizer/model/model_data.hpp"
#include "bakis/training/training_set.hpp"

namespace bakis {

/// What a model needs in order to reject, learned from takes that it has not heard.
struct Rejection {
  Calibration calibration;
  float garbage_cost = 0;  ///< taken from garbage's score in every row
  int held_out_words = 0;
  int held_out_errors = 0;

  void apply_to(ModelData& model) const;
};

/// Recognizes the held-out takes as they are and degraded, and impostors too: noise, the takes
/// played backwards, and the takes with their own word barred from the vocabulary. Confidence is
/// fitted to which words came out right.
Rejection calibrate(const ModelData& model, const TrainingSet& set, const TrainingOptions& options);

}  // namespace bakis
