#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "bakis/corpora/corpus.hpp"
#include "bakis/frontend/feature_options.hpp"
#include "bakis/recognizer/model.hpp"

namespace bakis {

enum class Recipe { classic, gmm, neural, few_takes };

/// Where training reports to. Calls come from the thread that called train().
struct TrainingLog {
  /// A choice that was made, or a take that was skipped.
  std::function<void(std::string_view)> note = [](std::string_view) {};
  std::function<void(std::string_view stage, int done, int total)> progress = [](std::string_view,
                                                                                 int, int) {};
};

struct TrainingOptions {
  std::optional<Recipe> recipe = std::nullopt;  ///< by default, what suits the amount of data
  /// The vocabulary; by default, every word of the transcripts. The rest are taught as speech to
  /// reject, like the recordings that have no transcript.
  std::vector<std::string> words = {};
  /// Pairs of a transcript's word and the word to learn it as, for those that sound the same.
  std::vector<std::pair<std::string, std::string>> aliases = {};
  /// Builds words from phones, which lets a recognizer add words by their pronunciations. All of a
  /// small lexicon's words join the vocabulary.
  std::filesystem::path lexicon = {};
  /// By default 16000 if every recording has that much, else 8000; always 8000 for classic.
  std::optional<int> sample_rate = std::nullopt;
  Corpus noises = {};  ///< to mix in, beside synthetic noise
  Corpus rooms = {};   ///< impulse responses, beside synthetic ones
  /// Speech from a synthesizer. It is learned from, but confidence is fitted on real speech alone.
  Corpus synthetic = {};
  std::optional<FeatureKind> features = std::nullopt;  ///< gmm: LPC or, by default, mel cepstra
  int codebook_size = 256;                             ///< classic
  std::optional<int> mixtures = std::nullopt;          ///< gmm: the most Gaussians in a state
  std::optional<int> epochs = std::nullopt;            ///< neural: passes over the real audio
  /// The confidence under which the model rejects a word, unless a recognizer is told otherwise.
  std::optional<double> threshold = std::nullopt;
  int threads = 0;  ///< 0 uses all cores
  std::uint64_t seed = 1;
  TrainingLog log = {};
};

/// The model does not depend on the number of threads or on the order of the corpus.
/// Throws Error.
Model train(const Corpus& corpus, const TrainingOptions& options = {});

}  // namespace bakis
