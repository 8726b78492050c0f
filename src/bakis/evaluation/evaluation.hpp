#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bakis/evaluation/confidence_scoring.hpp"
#include "bakis/evaluation/scoring.hpp"

namespace bakis {

struct NoiseLevel {
  double snr_db = 0;
  Summary summary;
};

/// A second system on the same files.
struct Comparison {
  Summary rival;  ///< pooled, under the system's name
  PairedTest test;
};

struct Speed {
  double audio_seconds = 0;
  double cpu_seconds = 0;  ///< in recognition; reading and resampling the files is not counted

  double times_real_time() const { return audio_seconds / cpu_seconds; }
};

/// Everything that evaluate() measures.
struct Evaluation {
  std::string system;
  std::shared_ptr<const Corpus> corpus;  ///< owns the utterances that `files` point to
  std::vector<ScoredFile> files;         ///< in the order given, without those that failed

  std::vector<Summary> sets;
  Summary pooled;
  Breakdown breakdown;
  std::vector<Summary> folds;  ///< only from cross-validation
  std::vector<NoiseLevel> in_noise;
  std::string noise_source;  ///< in words, for a caption
  std::optional<Comparison> comparison;
  std::optional<ConfidenceScores> confidence;  ///< a file of hypotheses has neither of these two
  std::optional<Speed> speed;

  std::vector<std::string> notes;     ///< what a reader of the figures must know
  std::vector<std::string> failures;  ///< a line for each file that could not be read
};

/// One JSON object, as docs/evaluation.md describes it.
std::string to_json(const Evaluation& evaluation);

}  // namespace bakis
