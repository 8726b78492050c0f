#include "live/utterance_saver.hpp"

#include <fmt/chrono.h>
#include <unistd.h>

#include <algorithm>

#include "bakis/corpora/manifest.hpp"
#include "bakis/frontend/audio_file.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/files.hpp"

namespace bakis::app {

void make_corpus_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw Error(fmt::format("{}: {}", folder.string(), error.message()));
  check_writable(folder / kManifestName);
}

UtteranceSaver::UtteranceSaver(std::filesystem::path folder, std::string speaker)
    : folder_(std::move(folder)), speaker_(std::move(speaker)) {
  make_corpus_folder(folder_);
}

void UtteranceSaver::save(const Result& result, AudioHistory& history) const {
  constexpr double kMarginSeconds = 0.3;
  Utterance utterance;
  utterance.speaker = speaker_;
  // The process number and the time in the stream make the name unique.
  utterance.audio =
      folder_ / fmt::format("{:%Y%m%d-%H%M%S}-{}-{:07.0f}.wav", fmt::localtime(std::time(nullptr)),
                            getpid(), result.start * 100);
  write_wav(utterance.audio,
            history.take(result.start - kMarginSeconds, result.end + kMarginSeconds),
            AudioHistory::kSampleRate);

  for (const Word& word : result.words) utterance.words.push_back(word.text);
  const bool unsure = std::count(utterance.words.begin(), utterance.words.end(), kUnknownWord) > 0;
  if (unsure) {
    utterance.words = result.best_guess;
    std::erase(utterance.words, kUnknownWord);
  }
  append_to_manifest(folder_ / (unsure ? "unsure.tsv" : kManifestName), utterance);
}

}  // namespace bakis::app
