#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bakis/recognizer/result.hpp"

namespace bakis {

/// What a recognizer makes of a file when its threshold is 0, from which follows what it would
/// make of it at any other.
struct Candidates {
  std::vector<Word> words;  ///< without <unk>
  /// The highest threshold at which some word is still accepted; negative if none ever is.
  double last_accepted = -1;
};

/// What a system made of one file.
struct Hypothesis {
  std::vector<std::string> words = {};  ///< with <unk>
  /// The words before rejection. Only a recognizer that is run here gives these two.
  std::vector<std::string> best_guess = {};
  std::optional<Candidates> candidates = std::nullopt;
  std::vector<std::vector<std::string>> in_noise = {};  ///< the words at each ratio asked for

  double audio_seconds = 0;
  double cpu_seconds = 0;    ///< from samples at the model's rate to words
  std::string failure = {};  ///< why the file could not be processed
};

}  // namespace bakis
