#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bakis/evaluation/evaluation.hpp"
#include "bakis/evaluation/systems.hpp"

namespace bakis {

struct TestSet {
  std::string name;
  Corpus corpus;
};

struct EvaluationOptions {
  std::optional<System> rival = std::nullopt;  ///< a system to compare with
  NoiseOptions noise = {};
  /// The words that the system can give. By default its model's, or else the transcripts'.
  std::vector<std::string> vocabulary = {};
  int threads = 0;  ///< 0 uses all cores
};

/// Scores a system on some sets. Only the speed depends on the number of threads. A file that
/// cannot be read is left out and listed in the result; anything else that fails throws Error.
///
///     const TestSet set{"dev", read_corpus("dev.tsv")};
///     const Evaluation scores = evaluate({&set, 1}, {"digits", ModelRun{Model::load()}});
Evaluation evaluate(std::span<const TestSet> sets, const System& system,
                    const EvaluationOptions& options = {});

}  // namespace bakis
