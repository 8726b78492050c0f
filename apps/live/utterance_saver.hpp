#pragma once

#include <filesystem>
#include <string>

#include "bakis/recognizer/result.hpp"
#include "live/audio_history.hpp"

namespace bakis::app {

/// Throws Error unless the folder is there, or can be made, and can take a manifest.
void make_corpus_folder(const std::filesystem::path& folder);

/// Keeps utterances in a folder, as WAV files listed in its manifest. Those not wholly understood
/// go in unsure.tsv with the best guess instead, so that a wrong label cannot spoil training.
class UtteranceSaver {
 public:
  /// Makes the folder. Throws Error if it cannot be written to.
  UtteranceSaver(std::filesystem::path folder, std::string speaker);

  /// Takes the result's audio from `history`. Throws Error.
  void save(const Result& result, AudioHistory& history) const;

 private:
  std::filesystem::path folder_;
  std::string speaker_;
};

}  // namespace bakis::app
