#include "bakis/recognizer/language/graphs.hpp"

#include <doctest/doctest.h>

#include "bakis/support/error.hpp"
#include "bakis/support/text.hpp"

namespace bakis {
namespace {

TEST_CASE("loops and lengths accept strings by their number of words") {
  const auto words = split_words("yes no");
  const WordGraph loop = word_loop(words);
  const WordGraph two_to_four = word_strings(words, 2, 4);
  std::vector<std::string> said;
  for (int length = 0; length < 7; ++length) {
    CHECK(log_weight(loop, said) == (length > 0 ? 0 : kImpossible));
    CHECK(log_weight(two_to_four, said) == (length >= 2 && length <= 4 ? 0 : kImpossible));
    said.push_back(words[length / 2 % 2]);
  }
  CHECK_FALSE(accepts(loop, split_words("yes maybe")));
  CHECK_THROWS_AS(word_strings(words, 0, 1), Error);
  CHECK_THROWS_AS(word_strings(words, 3, 2), Error);
  CHECK_THROWS_AS(word_strings(words, 1, kLongestWordString + 1), Error);
}

TEST_CASE("a sequence accepts itself alone, and nothing once it is left out") {
  const auto words = split_words("one two one");
  const WordGraph graph = word_sequence(words);
  CHECK(graph.words.size() == 2);
  CHECK(accepts(graph, words));
  CHECK_FALSE(accepts(graph, split_words("one two")));
  CHECK_FALSE(accepts(graph, split_words("one two one two one")));
  CHECK(accepts(word_sequence({}), {}));

  const WordGraph nothing = without(graph, {words, split_words("unheard of")});
  CHECK(nothing.arcs.empty());
  CHECK(nothing.final_log_weights == std::vector{kImpossible});
}

TEST_CASE("the Luhn check passes known numbers and catches every wrong digit") {
  for (const char* number : {"79927398713", "4111 1111 1111 1111", "378282246310005"}) {
    const auto digits = spell_numerals(split_words(number));
    for (std::size_t place = 0; place < digits.size(); ++place) {
      auto changed = digits;
      for (int digit = 0; digit < 10; ++digit) {
        changed[place] = digit_word(digit);
        CHECK(passes_luhn(changed) == (changed == digits));
      }
    }
  }
  CHECK(passes_luhn(split_words("oh one eight")));
  CHECK_FALSE(passes_luhn(split_words("one <unk> eight")));
  CHECK_FALSE(passes_luhn(split_words("zero")));
}

}  // namespace
}  // namespace bakis
