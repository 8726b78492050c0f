#include "bakis/evaluation/scoring.hpp"

#include <doctest/doctest.h>

#include "bakis/evaluation/confidence_scoring.hpp"
#include "bakis/evaluation/folds.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/text.hpp"

namespace bakis::test {
namespace {

struct Take {
  std::string speaker;
  std::string said;
  std::string heard = {};
  std::string guessed = {};
};

/// One set, scored by the digits' vocabulary.
struct ScoredTakes {
  Vocabulary vocabulary{split_words("oh zero one two three")};
  Corpus corpus;
  std::vector<ScoredFile> files;

  explicit ScoredTakes(const std::vector<Take>& takes) {
    for (const Take& take : takes)
      corpus.push_back({"", "", take.speaker, split_words(take.said), ""});
    const std::vector<Expected> expected = expectations(corpus, vocabulary);
    for (std::size_t i = 0; i < takes.size(); ++i) {
      const Hypothesis heard{split_words(takes[i].heard), split_words(takes[i].guessed)};
      files.push_back(score_file(corpus[i], expected[i], heard, vocabulary));
    }
  }
};

std::string scored_by(std::string_view vocabulary, std::string_view text) {
  return join_words(Vocabulary(split_words(vocabulary)).scored_form(split_words(text)));
}

TEST_CASE("a numeral is spelled unless it is a word of the vocabulary") {
  CHECK(scored_by("10 floor", "1-2 floor 10 03") == "one two floor 10 zero three");
  CHECK(ScoredTakes({{"ann", "012", "oh 1 two"}}).files[0].counts ==
        ErrorCounts{3, 0, 0, 0, 0, 1, 0});
}

TEST_CASE("oh is zero among digits alone") {
  CHECK(scored_by("zero one", "oh") == "zero");
  CHECK(scored_by("zero oh dear", "oh") == "oh");
  CHECK(Vocabulary(split_words("o oh"), {{"o", "oh"}}).scored_form(split_words("o")).at(0) ==
        "zero");
  CHECK(ScoredTakes({{"ann", "oh zero", "zero oh"}}).files[0].counts.errors() == 0);
}

TEST_CASE("false accepts and rejects are counted apart from the word errors") {
  const ScoredTakes set({{"ann", "one two", "one two", "one two"},
                         {"ann", "one two", "one <unk>", "one two"},
                         {"bob", "three", "<unk>", "two"},
                         {"bob", "yes", "<unk>", "one"},
                         {"bob", "no", "oh", "oh"},
                         {"bob", "", "one one", "one one"}});
  const Summary summary = summarize("set", set.files);
  CHECK(summary.files == 6);
  CHECK(summary.counts == ErrorCounts{5, 0, 2, 2, 2, 4, 3});
  CHECK(summary.false_accepts == Share{2, 3});
  CHECK(summary.false_rejects == Share{1, 2});
  CHECK(summary.resampled == GroupBy::speaker);

  const Breakdown breakdown = break_down(set.files);
  CHECK(breakdown.by_speaker.at("ann").errors() == 1);
  CHECK(breakdown.by_length.at(2).strings == 2);
  CHECK(breakdown.confusions.at({"two", "<unk>"}) == 1);
  CHECK(breakdown.confusions.at({"", "one"}) == 2);
  CHECK_FALSE(breakdown.confusions.contains({"no", "zero"}));
}

TEST_CASE("a set without a word of the vocabulary has no error rate") {
  const Summary summary = summarize("set", ScoredTakes({{"ann", "", "one"}, {"ann", "yes"}}).files);
  CHECK(summary.counts == ErrorCounts{});
  CHECK_FALSE(summary.word_error_rate.has_value());
  CHECK(summary.false_accepts == Share{1, 2});
}

TEST_CASE("one speaker's many errors are weak evidence, and many speakers' are strong") {
  const auto test_with = [](int speakers) {
    std::vector<Take> wrong;
    std::vector<Take> right;
    for (int i = 0; i < 8; ++i) {
      wrong.push_back({std::to_string(i % speakers), "one two", "one"});
      right.push_back({std::to_string(i % speakers), "one two", "one two"});
    }
    return compare(ScoredTakes(wrong).files, ScoredTakes(right).files);
  };
  CHECK(test_with(2).word_p_value == 0.5);
  CHECK(test_with(8).word_p_value == 2.0 / 256);
  CHECK(test_with(2).string_p_value == 2.0 / 256);
  CHECK(test_with(2).only_first_wrong == 8);
  CHECK(test_with(2).difference.value_or(Estimate{}).rate == 0.5);
  CHECK(test_with(1).unit == GroupBy::file);
}

TEST_CASE("confidences are held against the transcripts") {
  const ScoredTakes set({{"ann", "one oh", "one zero", "one zero"},
                         {"ann", "two", "three", "three"},
                         {"ann", "yes", "<unk>", "one"}});
  ConfidenceScores scores;
  scores.add(set.files[0], {{{"one", 0, 0, 1.0}, {"zero", 0, 0, 0.62}}, 1.0}, set.vocabulary);
  scores.add(set.files[1], {{{"three", 0, 0, 0.9}}, 0.9}, set.vocabulary);
  scores.add(set.files[2], {{{"one", 0, 0, 0.32}}, 0.32}, set.vocabulary);

  CHECK(scores.right_among_confident == Share{1, 2});
  CHECK(scores.confident_among_right == Share{1, 2});
  CHECK(scores.reliability[3].right == Share{0, 1});
  CHECK(scores.reliability[9].mean_confidence() == doctest::Approx(0.95));
  for (const OperatingPoint& point : scores.curve) {
    CHECK(point.false_accepts == Share{point.threshold < 0.32 ? 1 : 0, 1});
    CHECK(point.false_rejects == Share{point.threshold > 0.62 ? 1 : 0, 1});
  }
}

TEST_CASE("folds keep each speaker whole, and are of even size") {
  Corpus corpus;
  for (const char speaker : std::string_view("abacadabebc")) {
    corpus.push_back({"", "", {speaker}, {}, ""});
  }
  CHECK(folds_by_speaker(corpus, 3) == std::vector{0, 1, 0, 2, 0, 2, 0, 1, 1, 1, 2});
  CHECK_THROWS_AS(folds_by_speaker(corpus, 6), Error);
  CHECK_THROWS_AS(folds_by_speaker(corpus, 1), Error);
}

}  // namespace
}  // namespace bakis::test
