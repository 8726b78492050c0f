#include "bakis/evaluation/word_errors.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "bakis/recognizer/result.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/matrix.hpp"

namespace bakis {
namespace {

// sclite's weights. A substitution costs more than a gap, so the cheapest alignment is not always
// the one with the fewest errors.
constexpr int kSubstitutionCost = 4;
constexpr int kGapCost = 3;

/// For each pair of prefixes, the last edit of their cheapest alignment. Ties go as in sclite: to
/// a pair of words, then to an insertion.
Matrix<Edit> last_edits(std::span<const std::string> reference,
                        std::span<const std::string_view> heard) {
  Matrix<Edit> edits(count(reference) + 1, count(heard) + 1, Edit::insertion);
  std::vector<int> cost(heard.size() + 1);
  for (int h = 0; h <= count(heard); ++h) cost[h] = h * kGapCost;

  for (int r = 1; r <= count(reference); ++r) {
    int diagonal = cost[0];
    cost[0] += kGapCost;
    edits[r][0] = Edit::deletion;
    for (int h = 1; h <= count(heard); ++h) {
      const bool same = reference[r - 1] == heard[h - 1];
      const int paired = diagonal + (same ? 0 : kSubstitutionCost);
      const int inserted = cost[h - 1] + kGapCost;
      diagonal = cost[h];
      cost[h] = std::min({paired, inserted, cost[h] + kGapCost});
      if (cost[h] == paired) {
        edits[r][h] = same ? Edit::correct : Edit::substitution;
      } else if (cost[h] != inserted) {
        edits[r][h] = Edit::deletion;
      }
    }
  }
  return edits;
}

}  // namespace

std::vector<WordPair> align_words(std::span<const std::string> reference,
                                  std::span<const std::string> hypothesis) {
  if (std::max(count(reference), count(hypothesis)) > kMaxScoredWords) {
    throw Error(fmt::format("cannot score a string of over {} words", kMaxScoredWords));
  }
  std::vector<std::string_view> heard;
  std::vector<bool> unknown_after{false};  // by the number of words heard so far
  for (const std::string& word : hypothesis) {
    if (word == kUnknownWord) {
      unknown_after.back() = true;
    } else {
      heard.emplace_back(word);
      unknown_after.push_back(false);
    }
  }

  const Matrix<Edit> edits = last_edits(reference, heard);
  std::vector<WordPair> alignment;
  alignment.reserve(std::max(reference.size(), heard.size()));
  for (int r = count(reference), h = count(heard); r > 0 || h > 0;) {
    WordPair& pair = alignment.emplace_back();
    pair.edit = edits[r][h];
    if (pair.edit != Edit::insertion) pair.reference = reference[--r];
    if (pair.edit != Edit::deletion) {
      pair.hypothesis = heard[--h];
    } else if (unknown_after[h]) {
      pair.hypothesis = kUnknownWord;
    }
  }
  std::reverse(alignment.begin(), alignment.end());
  return alignment;
}

ErrorCounts& ErrorCounts::operator+=(const ErrorCounts& other) {
  words += other.words;
  substitutions += other.substitutions;
  deletions += other.deletions;
  insertions += other.insertions;
  rejected_words += other.rejected_words;
  strings += other.strings;
  wrong_strings += other.wrong_strings;
  return *this;
}

ErrorCounts count_errors(std::span<const WordPair> alignment) {
  ErrorCounts counts{.strings = 1};
  for (const WordPair& pair : alignment) {
    if (pair.edit != Edit::insertion) ++counts.words;
    if (pair.edit == Edit::substitution) ++counts.substitutions;
    if (pair.edit == Edit::deletion) ++counts.deletions;
    if (pair.edit == Edit::insertion) ++counts.insertions;
    if (pair.hypothesis == kUnknownWord) ++counts.rejected_words;
  }
  counts.wrong_strings = counts.errors() > 0 ? 1 : 0;
  return counts;
}

}  // namespace bakis
