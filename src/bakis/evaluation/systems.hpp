#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "bakis/evaluation/transcription.hpp"
#include "bakis/training/train.hpp"

namespace bakis {

/// A model, run over the audio.
struct ModelRun {
  Model model;
  RecognizerOptions options = {};
};

/// Any recognizer's output, in a file that parse_hypotheses() reads.
struct HypothesisFile {
  std::filesystem::path path;
};

/// A recipe: each fold of speakers is heard by a model trained on the other folds.
struct CrossValidation {
  int folds = 5;
  TrainingOptions training = {};
  RecognizerOptions options = {};
};

/// Something to evaluate.
struct System {
  std::string name;
  std::variant<ModelRun, HypothesisFile, CrossValidation> source;
};

struct SystemOutput {
  std::vector<Hypothesis> hypotheses = {};  ///< for each utterance
  std::vector<int> fold_of_file = {};       ///< only from cross-validation
  std::vector<std::string> notes = {};
};

/// Throws Error.
SystemOutput run_system(const System& system, const Corpus& corpus, const NoiseOptions& noise,
                        int threads);

}  // namespace bakis
