#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace bakis {

class RecordingCache;

/// One transcribed recording, or a stretch of one.
struct Utterance {
  std::string name;  ///< the path or id as the corpus gives it
  std::filesystem::path audio;
  std::string speaker;
  std::vector<std::string> words;  ///< normalized; none means "no vocabulary word here"
  std::string origin;              ///< "file:line" of the entry, for messages
  double start_seconds = 0;
  std::optional<double> end_seconds = std::nullopt;
  /// Shared by the stretches of a corpus, so that a long recording is not decoded for each.
  std::shared_ptr<RecordingCache> cache = nullptr;
};

using Corpus = std::vector<Utterance>;

/// Reads a manifest, or a folder in a known layout. Throws Error with file, line and cause.
Corpus read_corpus(const std::filesystem::path& set);

/// The utterance's samples as mono at `sample_rate`. Safe to call from many threads.
std::vector<float> read_audio(const Utterance& utterance, int sample_rate);

}  // namespace bakis
