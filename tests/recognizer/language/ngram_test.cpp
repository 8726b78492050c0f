#include "bakis/recognizer/language/ngram.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <numbers>
#include <numeric>

#include "bakis/recognizer/language/paths.hpp"
#include "bakis/support/random.hpp"
#include "bakis/support/text.hpp"
#include "errors.hpp"
#include "fixtures.hpp"

namespace bakis {
namespace {

// The trigram "b b a" has lost its bigram, as pruning can leave it.
constexpr std::string_view kTrigramArpa = R"(Data starts at \data\ below.
\data\
ngram 1=5
ngram 2 = 3
ngram 3=2

\1-grams:
-99 <s> -0.5
-1 </s>
-2 <UNK>
-0.6 A -0.2
-0.7	B	-0.3

\2-grams:
-0.1 <s> a -0.05
-0.25 a b -0.07
-0.4 b </s>

\3-grams:
-0.01 <s> a b
-0.02 b b a
\end\
)";

doctest::Approx log10_of(const WordGraph& graph, std::string_view sentence) {
  return doctest::Approx(log_weight(graph, split_words(sentence)) / std::numbers::ln10);
}

TEST_CASE("a trigram's graph scores sentences by the back-off rule") {
  const NgramModel model = parse_arpa(kTrigramArpa, "lm");
  for (const WordGraph& graph : {to_graph(model), to_graph(parse_arpa(format_arpa(model), "lm"))}) {
    CHECK(graph.words == split_words("a b"));
    CHECK(log10_of(graph, "a b") == -0.1 - 0.01 + (-0.07 - 0.4));
    CHECK(log10_of(graph, "a") == -0.1 + (-0.05 - 0.2 - 1));
    CHECK(log10_of(graph, "b b a") == (-0.5 - 0.7) + (-0.3 - 0.7) - 0.02 + (-0.2 - 1));
    CHECK(log10_of(graph, "") == -0.5 - 1);
  }
  CHECK(to_graph(model).origins[1] == "lm:12");
}

TEST_CASE("a faulty ARPA file gives its line and the cause") {
  const auto with = [](std::string_view old_text, std::string_view new_text) {
    std::string text(kTrigramArpa);
    text.replace(text.rfind(old_text), old_text.size(), new_text);
    return test::error_from([&] { parse_arpa(text, "lm"); });
  };
  CHECK(with("-0.6 A", "-0,6 A") == "lm:11: '-0,6' is not the log10 of a probability");
  CHECK(with("-0.6 A", "0.6 A") == "lm:11: '0.6' is not the log10 of a probability");
  CHECK(with("b b a", "b c a") == "lm:21: 'c' is not among the 1-grams");
  CHECK(with("b b a", "b b") == "lm:21: too few words for a 3-gram");
  CHECK(with("b </s>", "b a b") == "lm:17: 'b' is not the log10 of a back-off weight");
  CHECK(with("3=2", "3=9") == "lm:22: 2 3-grams, but the header declares 9");
  CHECK(with("3=2", "3=1").starts_with("lm:21: more 3-grams than"));
  CHECK(with("3=2", "3=99999999999").starts_with("lm:5: past the limit"));
  CHECK(with("3=2", "3=2\nngram 4=1") == "lm:6: orders above trigrams are not supported");
  CHECK(with("\\end\\", "").starts_with("lm:22: the file ends before"));
  CHECK(with("\\data\\", "").starts_with("lm: not an ARPA language model"));
}

TEST_CASE("an estimated bigram sums to one after every word, and favours what it saw") {
  Random random(8);
  const auto vocabulary = split_words("a b c d e f");
  std::vector<std::vector<std::string>> transcripts(20, split_words("a b"));
  for (auto& words : transcripts) {
    for (int n = random.below(3); n > 0; --n) words.push_back(random.pick(vocabulary));
  }
  transcripts.emplace_back();
  const NgramModel model = estimate_bigram(transcripts, split_words("unseen"));
  for (const NgramModel::Ngram& history : model.ngrams[0]) {
    std::vector<double> next;
    for (const auto& unigram : model.ngrams[0]) {
      next.push_back(std::exp(history.log_backoff + unigram.log_probability));
    }
    for (const auto& bigram : model.ngrams[1]) {
      if (bigram.words[0] == history.words[0])
        next[bigram.words[1]] = std::exp(bigram.log_probability);
    }
    CHECK(std::accumulate(next.begin(), next.end(), 0.0) == doctest::Approx(1));
  }
  const WordGraph graph = to_graph(parse_arpa(format_arpa(model), "lm"));
  CHECK(log_weight(graph, split_words("a b")) > log_weight(graph, split_words("b a")) + 3);
  CHECK(accepts(graph, split_words("unseen unseen f")));
  CHECK_THROWS_AS(estimate_bigram({{}}), Error);
}

TEST_SUITE("corpora") {
  TEST_CASE("an4.arpa is a uniform loop of its words") {
    const WordGraph graph = to_graph(read_arpa(test::corpora() / "an4.arpa"));
    CHECK(graph.words.size() == 104);
    CHECK(graph.nodes() <= 3);
    CHECK(log10_of(graph, "enter five") == 3 * -2.0253);
  }
}

}  // namespace
}  // namespace bakis
