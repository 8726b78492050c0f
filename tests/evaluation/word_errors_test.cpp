#include "bakis/evaluation/word_errors.hpp"

#include <doctest/doctest.h>

#include "bakis/support/error.hpp"
#include "bakis/support/random.hpp"
#include "bakis/support/text.hpp"
#include "sclite.hpp"

namespace bakis::test {
namespace {

ErrorCounts errors_between(std::string_view said, std::string_view heard) {
  return count_errors(align_words(split_words(said), split_words(heard)));
}

TEST_CASE("alignments equal sclite's, edit for edit, on random pairs") {
  Random random(7);
  std::vector<Words> references(3000);
  std::vector<Words> hypotheses(references.size());
  for (std::size_t i = 0; i < references.size(); ++i) {
    const int different_words = 2 + random.below(9);  // few make many ties
    for (Words* words : {&references[i], &hypotheses[i]}) {
      words->resize(random.below(16));
      for (std::string& word : *words) word = digit_word(random.below(different_words));
    }
  }
  const std::vector<std::string> expected = sclite_edits(references, hypotheses);
  for (std::size_t i = 0; i < references.size(); ++i) {
    std::string edits;
    for (const WordPair& pair : align_words(references[i], hypotheses[i])) {
      edits += "CSDI"[static_cast<int>(pair.edit)];
    }
    REQUIRE(edits == expected[i]);
  }
}

TEST_CASE("each kind of error is counted") {
  CHECK(errors_between("a b c d e f", "x a b y d f") == ErrorCounts{6, 1, 1, 1, 0, 1, 1});
  CHECK(errors_between("", "") == ErrorCounts{0, 0, 0, 0, 0, 1, 0});
}

TEST_CASE("<unk> is an error over a word, and never an insertion") {
  CHECK(errors_between("a b c", "a <unk> c") == ErrorCounts{3, 0, 1, 0, 1, 1, 1});
  CHECK(errors_between("a b c", "<unk>") == ErrorCounts{3, 0, 3, 0, 3, 1, 1});
  CHECK(errors_between("a b c", "<unk> a b <unk> c <unk>").errors() == 0);
  CHECK(errors_between("a b c", "<unk> a b") == ErrorCounts{3, 0, 1, 0, 0, 1, 1});
  CHECK(errors_between("<unk>", "<unk>").errors() == 1);
}

TEST_CASE("a string past the limit is refused") {
  CHECK_THROWS_AS(align_words(Words(kMaxScoredWords + 1, "a"), Words{"a"}), Error);
}

}  // namespace
}  // namespace bakis::test
