#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bakis {

/// Stands in a result for speech that was not understood.
inline constexpr std::string_view kUnknownWord = "<unk>";

struct Word {
  std::string text;
  double start = 0;  ///< seconds from the start of the stream
  double end = 0;
  double confidence = 0;  ///< the probability that the word is right; 0 for <unk>

  bool operator==(const Word&) const = default;
};

struct Alternative {
  std::vector<std::string> words;
  double log_score = 0;

  bool operator==(const Alternative&) const = default;
};

enum class Status { recognized, rejected, no_speech };

/// What was heard in one utterance.
struct Result {
  Status status = Status::no_speech;
  /// With <unk> for speech that was not understood. A rejected result holds one <unk> alone.
  std::vector<Word> words;
  double confidence = 0;  ///< the probability that every word is right
  double start = 0;       ///< seconds from the start of the stream
  double end = 0;
  std::string reason;                     ///< why it was rejected
  std::vector<std::string> best_guess;    ///< the words before rejection, if it changed any
  std::vector<std::string> tags;          ///< from the grammar
  std::vector<Alternative> alternatives;  ///< best first, when asked for

  /// The words as spoken: "zero zero seven".
  std::string text() const;
  /// The words for people, with each run of digits as a numeral: "007".
  std::string written() const;

  bool operator==(const Result&) const = default;
};

}  // namespace bakis
