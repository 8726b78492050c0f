#include "bakis/evaluation/hypothesis_file.hpp"
#include "bakis/evaluation/scoring.hpp"
#include "fuzz.hpp"

void bakis::fuzz::try_input(std::string_view bytes) {
  const Corpus corpus = {{"a", "x/a.wav", "ann", {"one", "two"}, "set:2"},
                         {"y/a.wav", "y/a.wav", "bob", {}, "set:3"}};
  const MatchedHypotheses matched =
      match_hypotheses(parse_hypotheses(bytes, "input"), corpus, "input");
  const ScoredFile file =
      score_file(corpus[0], Expected::words, matched.hypotheses[0], Vocabulary(corpus[0].words));
  require(file.counts.words == 2);
}
