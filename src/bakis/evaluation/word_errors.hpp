#pragma once

#include <span>
#include <string>
#include <vector>

namespace bakis {

/// The most words that either side of an alignment may have.
inline constexpr int kMaxScoredWords = 10'000;

enum class Edit : char { correct, substitution, deletion, insertion };

/// One column of an alignment. A side that has no word is empty.
struct WordPair {
  Edit edit = Edit::correct;
  std::string reference;
  std::string hypothesis;  ///< <unk> for a deletion where speech was heard but rejected
};

/// The alignment that NIST's sclite gives once every <unk> is taken out of `hypothesis`. So a
/// rejected word is a deletion, and <unk> is never an insertion. Throws Error past the limit.
std::vector<WordPair> align_words(std::span<const std::string> reference,
                                  std::span<const std::string> hypothesis);

/// Totals over any number of strings.
struct ErrorCounts {
  int words = 0;  ///< in the references
  int substitutions = 0;
  int deletions = 0;
  int insertions = 0;
  int rejected_words = 0;  ///< the deletions that were heard as <unk>
  int strings = 0;
  int wrong_strings = 0;

  int errors() const { return substitutions + deletions + insertions; }
  ErrorCounts& operator+=(const ErrorCounts& other);
  bool operator==(const ErrorCounts&) const = default;
};

/// The counts of one aligned string.
ErrorCounts count_errors(std::span<const WordPair> alignment);

}  // namespace bakis
