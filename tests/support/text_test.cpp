#include "bakis/support/text.hpp"

#include <doctest/doctest.h>

#include "errors.hpp"

namespace bakis {
namespace {

TEST_CASE("text is cleaned of byte-order marks and line ends, and must be UTF-8") {
  CHECK(clean_text("\xEF\xBB\xBFx\r\ny\rz\n\r\n\u00E9", "f") == "x\ny\nz\n\n\u00E9");
  for (const std::string& bytes : {std::string("a\r\ncaf\xE9"), std::string("a\n\0b", 4)}) {
    CHECK(test::error_from([&] { clean_text(bytes, "f"); }).starts_with("f:2: not UTF-8"));
  }
}

TEST_CASE("words are the same in any case, Unicode form and spacing") {
  CHECK(join_words(split_words(" \tCAFE\u0301\u00A0Caf\u00C9\u3000DON\u2019T\n")) ==
        "caf\u00E9 caf\u00E9 don't");
  CHECK(join_words(split_phrase("\u201COne, two\u201D; 3.5 a.m. , go.")) == "one two 3.5 a.m. go");
  CHECK(trim("\u00A0 a b \t") == "a b");
}

TEST_CASE("numerals are spelled digit by digit, and quantities are left alone") {
  const auto spelled = [](const char* text) {
    return join_words(spell_numerals(split_words(text)));
  };
  CHECK(spelled("dial 007") == "dial zero zero seven");
  CHECK(spelled("+1 (23) 4-5 - 6 7.8.9") == "one two three four five six seven eight nine");
  CHECK(spelled("3.5 -4 - b52 1,000") == "3.5 -4 - b52 1,000");
  CHECK(digit_value("oh") == 0);
  CHECK(digit_value("nine") == 9);
  CHECK_FALSE(digit_value("ten"));
}

TEST_CASE("numbers are whole fields and finite") {
  CHECK(parse_number("+1.5e1") == 15.0);
  for (const char* text : {"", "1,5", "1 ", "nan", "inf", "1e999"}) CHECK_FALSE(parse_number(text));
}

TEST_CASE("a quotation in a message is one short line") {
  CHECK(in_quotes("a\nb\x1B\xFF") == "'a b ?'");
  CHECK(in_quotes(std::string(1000, 'x')).size() < 100);
}

}  // namespace
}  // namespace bakis
