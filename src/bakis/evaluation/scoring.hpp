#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "bakis/corpora/corpus.hpp"
#include "bakis/evaluation/hypothesis.hpp"
#include "bakis/evaluation/statistics.hpp"
#include "bakis/evaluation/vocabulary.hpp"
#include "bakis/evaluation/word_errors.hpp"

namespace bakis {

/// What a file's transcript asks of a system.
enum class Expected {
  words,       ///< it has a word of the vocabulary
  silence,     ///< it is empty, in a set with words: any word is an insertion and a false accept
  other_sound  ///< any word is a false accept, and the file is in no error rate
};

/// For each file of one set.
std::vector<Expected> expectations(const Corpus& set, const Vocabulary& vocabulary);

/// One file's hypothesis, held against its transcript.
struct ScoredFile {
  const Utterance* utterance = nullptr;  ///< must outlive this
  int set = 0;
  Expected expected = Expected::words;
  std::vector<WordPair> alignment = {};
  ErrorCounts counts = {};  ///< all zero for Expected::other_sound
  bool false_accept = false;
  bool best_guess_right = false;

  bool false_reject() const { return best_guess_right && counts.errors() > 0; }
  bool wrong() const { return counts.errors() > 0 || false_accept; }
};

/// Throws Error, naming the transcript's line, for a string past the limit.
ScoredFile score_file(const Utterance& utterance, Expected expected, const Hypothesis& hypothesis,
                      const Vocabulary& vocabulary);

/// What the intervals and tests treat as independent.
enum class GroupBy { speaker, file };

struct Grouping {
  GroupBy unit = GroupBy::speaker;  ///< files, when there is only one speaker
  int groups = 0;
  std::vector<int> group_of_file;  ///< -1 for a file that is in no error rate
};

Grouping group_files(std::span<const ScoredFile> files);

struct Summary {
  std::string name;
  int files = 0;
  ErrorCounts counts = {};
  std::optional<Estimate> word_error_rate = std::nullopt;  ///< none without reference words
  std::optional<Estimate> string_error_rate = std::nullopt;
  GroupBy resampled = GroupBy::speaker;
  Share false_accepts = {};  ///< of the files with no word of the vocabulary
  Share false_rejects = {};  ///< of the files whose best guess was right
};

Summary summarize(std::string name, std::span<const ScoredFile> files);

/// Where the errors are.
struct Breakdown {
  std::map<std::string, ErrorCounts> by_speaker;
  std::map<int, ErrorCounts> by_length;  ///< in reference words
  /// How often each reference word was heard as each word; "" stands for no word.
  std::map<std::pair<std::string, std::string>, int> confusions;
};

Breakdown break_down(std::span<const ScoredFile> files);

/// Whether two systems differ by more than chance on the same files.
struct PairedTest {
  /// The first system's word error rate less the second's.
  std::optional<Estimate> difference = std::nullopt;
  GroupBy unit = GroupBy::speaker;
  int groups = 0;
  double word_p_value = 1;  ///< of a permutation test on each group's word errors
  int only_first_wrong = 0;
  int only_second_wrong = 0;
  double string_p_value = 1;  ///< of McNemar's test on those two counts of strings
};

PairedTest compare(std::span<const ScoredFile> first, std::span<const ScoredFile> second);

}  // namespace bakis
