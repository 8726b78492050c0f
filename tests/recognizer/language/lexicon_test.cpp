#include "bakis/recognizer/language/lexicon.hpp"

#include <doctest/doctest.h>

#include "bakis/support/text.hpp"
#include "errors.hpp"

namespace bakis {
namespace {

std::string ways_to_say(const Lexicon& lexicon, std::string_view word) {
  std::string text;
  for (const Pronunciation& way : lexicon.find(word)) text += join_words(way.phones) + ";";
  return text;
}

TEST_CASE("a lexicon has variants, stress digits and comments") {
  const Lexicon lexicon = Lexicon::parse(
      "\xEF\xBB\xBF;;; comment\r\nZERO  Z IH1 R OW0\r\n\r\n# more\nabc\t1.0\tey1 b iy2 # letters\n"
      "zero(2) Z IY1 R OW0\nZero(3) Z IY2 R OW1\nCAFE\u0301 k a f \u025B\n(2) T UW\n) P",
      "my.dic");
  CHECK(lexicon.words() == split_words("(2) ) abc caf\u00E9 zero"));
  CHECK(ways_to_say(lexicon, "zero") == "Z IH R OW;Z IY R OW;");
  CHECK(ways_to_say(lexicon, "abc") == "EY B IY;");
  CHECK(ways_to_say(lexicon, "caf\u00E9") == "K A F \u025B;");
  CHECK(lexicon.find("zero")[1].origin == "my.dic:6");
  CHECK(lexicon.find("zer").empty());
}

TEST_CASE("a faulty lexicon gives its line and the cause") {
  const auto failure = [](const char* text) {
    return test::error_from([&] { Lexicon::parse(text, "x"); });
  };
  CHECK(failure("a AH\n\nb # to do") == "x:3: 'b' has no phones after it");
  CHECK(failure("one,W AH N").starts_with("x:1: put a space or tab"));
  CHECK(failure(";;; nothing") == "x: the lexicon has no words");
}

TEST_CASE("the whole CMU dictionary loads") {
  const Lexicon lexicon = Lexicon::load("/usr/share/pocketsphinx/model/en-us/cmudict-en-us.dict");
  CHECK(lexicon.words().size() > 120'000);
  CHECK(ways_to_say(lexicon, "either") == "IY DH ER;AY DH ER;");
}

}  // namespace
}  // namespace bakis
