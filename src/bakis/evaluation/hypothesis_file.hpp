#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bakis/corpora/corpus.hpp"
#include "bakis/evaluation/hypothesis.hpp"

namespace bakis {

/// One line of a recognizer's output.
struct HypothesisLine {
  std::string name;
  std::vector<std::string> words;  ///< normalized, less marks of silence and noise
  int line = 0;
};

/// Parses lines of "name<TAB>words", or NIST's "words (name)". Throws Error with `source`, the
/// line and the cause.
std::vector<HypothesisLine> parse_hypotheses(std::string_view text, std::string_view source);

struct MatchedHypotheses {
  std::vector<Hypothesis> hypotheses;     ///< for each utterance; without words if it has no line
  std::vector<int> utterances_unmatched;  ///< those with no line
  std::vector<int> lines_unmatched;       ///< the numbers of the lines that name no utterance
};

/// A line names an utterance as the corpus does, by a path to its audio, or by the end of that
/// path, with any extension or none. Throws Error for a name that fits different recordings, for
/// two lines that disagree about one, and if no line fits any.
MatchedHypotheses match_hypotheses(std::span<const HypothesisLine> lines, const Corpus& corpus,
                                   std::string_view source);

}  // namespace bakis
