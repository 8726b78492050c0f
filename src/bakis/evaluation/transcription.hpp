#pragma once

#include <cstdint>
#include <vector>

#include "bakis/corpora/corpus.hpp"
#include "bakis/evaluation/hypothesis.hpp"
#include "bakis/recognizer/recognizer.hpp"

namespace bakis {

/// Asks for each file to be recognized again under noise.
struct NoiseOptions {
  std::vector<double> snrs_db = {};  ///< signal-to-noise ratios
  Corpus recordings = {};            ///< of noise; without any it is synthetic
  std::uint64_t seed = 1;
};

/// Recognizes every utterance, on `threads` threads (0 uses all cores). Only the CPU times depend
/// on their number. A file that cannot be read gets a `failure`; bad options throw Error.
std::vector<Hypothesis> transcribe(const Corpus& corpus, const Model& model,
                                   const RecognizerOptions& options, const NoiseOptions& noise,
                                   int threads);

}  // namespace bakis
