#include "bakis/recognizer/grammar.hpp"

#include <doctest/doctest.h>

#include <fmt/core.h>
#include <algorithm>

#include <cmath>
#include <set>

#include "bakis/recognizer/language/paths.hpp"
#include "bakis/support/random.hpp"
#include "bakis/support/text.hpp"
#include "errors.hpp"
#include "fixtures.hpp"

namespace bakis {
namespace {

bool allows(const Grammar& grammar, std::string_view phrase) {
  return grammar.accepts(split_words(phrase));
}

std::string tags_of(const Grammar& grammar, std::string_view phrase) {
  return join_words(grammar.tags(split_words(phrase)));
}

std::string grammar_error(const std::string& text) {
  return test::error_from([&] { Grammar::parse(text); });
}

TEST_CASE("a list of phrases is read as people type it") {
  const Grammar list = Grammar::parse(
      "\xEF\xBB\xBF# commands\r\n  Turn ON. \r\n\r\nturn off\rCAFE\u0301\n007\n(555) 123-4");
  for (const char* phrase : {"turn on", "turn off", "caf\u00E9", "zero zero seven",
                             "five five five one two three four"}) {
    CHECK(allows(list, phrase));
  }
  for (const char* phrase : {"", "turn", "commands", "turn seven", "turn on turn off"}) {
    CHECK_FALSE(allows(list, phrase));
  }
  CHECK(list.graph().words[2] == "off");
  CHECK(list.graph().origins[2] == "grammar:4");
}

TEST_CASE("JSGF has comments, quoted tokens, numerals and several public rules") {
  const Grammar grammar = Grammar::parse(R"(#JSGF V1.0 UTF-8 en; grammar a.b;
      /** public <no> = never; */ public <one> = Go to"New York"// | nowhere
      ; public <two> = dial 911 | <b.three> | <VOID> unheard; <three> = "say \"hi\"";)");
  CHECK(allows(grammar, "go to new york"));
  CHECK(allows(grammar, "dial nine one one"));
  CHECK(allows(grammar, "say \"hi\""));
  CHECK(grammar.graph().words.size() == 9);
}

TEST_CASE("a numeral's 0 may be spoken as oh, and a written zero may not") {
  const Grammar grammar = Grammar::parse("public <a> = 007 {bond} | zero 8 {strict};");
  CHECK(tags_of(grammar, "zero zero seven") == "bond");
  CHECK(tags_of(grammar, "oh zero seven") == "bond");
  CHECK(allows(grammar, "oh oh seven"));
  CHECK(allows(grammar, "zero eight"));
  CHECK_FALSE(allows(grammar, "oh eight"));
}

TEST_CASE("a repeat in one branch does not leak into the others") {
  const Grammar grammar = Grammar::parse("public <a> = (one+ | two | three* four) end;");
  CHECK(allows(grammar, "one one end"));
  CHECK(allows(grammar, "four end"));
  for (const char* phrase : {"one two end", "two one end", "two two end", "three two end"}) {
    CHECK_FALSE(allows(grammar, phrase));
  }
}

TEST_CASE("weights are shares of their sum") {
  const Grammar grammar = Grammar::parse("public <a> = /6/ go on | /1e0f/ go off | stop | /0/ no;");
  CHECK(std::exp(log_weight(grammar.graph(), split_words("go on"))) == doctest::Approx(0.75));
  CHECK(std::exp(log_weight(grammar.graph(), split_words("go off"))) == doctest::Approx(0.125));
  CHECK_FALSE(allows(grammar, "no"));
}

TEST_CASE("tags come back in the order spoken") {
  const Grammar grammar = Grammar::parse(R"(
      public <a> = (turn {T} on {1} | turn {U} off {0}) [please {\}}] <n>* {end} | x {first} | x {second}
                   | /1/ y {light} | /2/ y {heavy} | <r>;
      <n> = one {a} {b} | two;
      <r> = z <r> {more} | z {last};)");
  CHECK(tags_of(grammar, "turn on") == "T 1 end");
  CHECK(tags_of(grammar, "turn off please one two one") == "U 0 } a b a b end");
  CHECK(tags_of(grammar, "x") == "first");
  CHECK(tags_of(grammar, "y") == "heavy");
  CHECK(tags_of(grammar, "z z z") == "more more last");
  CHECK(tags_of(grammar, "turn").empty());
  CHECK(tags_of(Grammar::parse("yes"), "yes").empty());
}

TEST_CASE("imports bring in public rules") {
  const test::TempFolder folder;
  folder.write("com/acme/size.gram",
               "grammar com.acme.size; import <color.*>;\n"
               "public <it> = big | <own>; <own> = small;");
  folder.write("color.jsgf", "grammar color; import <com.acme.size.it>;\npublic <it> = red;");
  const auto load = [&](std::string_view text) {
    return Grammar::load(folder.write("m.gram", text));
  };
  const auto failure = [&](std::string_view text) { return test::error_from([&] { load(text); }); };

  const Grammar grammar = load("import <com.acme.size.*>; public <a> = <it> <size.it> <color.it>;");
  CHECK(allows(grammar, "small big red"));
  CHECK_FALSE(allows(grammar, "red"));
  CHECK(grammar.graph().origins.back() == (folder / "color.jsgf:2").string());
  CHECK(failure("import <com.acme.size.own>;").ends_with("has no public rule '<own>'"));
  CHECK(failure("import <color.*>; import <com.acme.size.it>; public <a> = <it>;")
            .ends_with("write it as <grammar.rule>"));
  CHECK(failure("\nimport <shape.*>;").find("m.gram:2: cannot find the grammar 'shape'") !=
        std::string::npos);
  CHECK(failure("import <../color.*>;").ends_with("is not the name of a grammar"));
}

TEST_CASE("a faulty grammar gives its line and the cause") {
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"public <a> = x\n<b> = y;", "2: a ';' is missing before this rule"},
      {"public <a> = x\n\n", "1: expected ';', found the end of the file"},
      {"public <a> = (x\n| y];", "2: expected ')' to close the '(' of line 1, found ']'"},
      {"public <a> = x |\n;", "2: expected a word"},
      {"\npublic <a> = <b>;", "2: the rule '<b>' is not defined"},
      {"public <a> = x;\n<a> = y;", "2: '<a>' is already defined on line 1"},
      {"public <a> = x |\n<a> x;", "2: '<a>' is used inside itself"},
      {"public <a> = x <b> y | z;\n<b> = <a>;", "2: '<a>' is used inside itself"},
      {"public <a> = /0,5/ x;", "1: '/0,5/' is not a weight"},
      {"public <a> = \"x;\n", "1: '\"' is not closed"},
      {"public <a> = x;\n/* y", "2: this comment is never closed"},
      {"<a> = x;", " no rule is public"},
      {"public <a> = x <VOID>;", " the grammar allows no phrase"},
      {"", " the grammar allows no phrase"},
      {"yes\nno | maybe", "2: a list has one plain phrase a line"},
      {"yes\ncaf\xE9", "2: not UTF-8"},
      {"public <a> = " + std::string(5000, '('), "1: nested deeper than the limit"},
      {"public <a> = x" + std::string(5000, '+'), "1: nested deeper than the limit"}};
  for (const auto& [text, message] : faults) {
    CHECK(grammar_error(text).substr(0, message.size() + 8) == "grammar:" + message);
  }
}

TEST_CASE("grammars that expand without measure are refused") {
  std::string doubling = "public <top> = <r40>;\n<r0> = x;";
  std::string chain = "public <top> = <r2000>;\n<r0> = x;";
  for (int r = 1; r <= 2000; ++r) {
    doubling += fmt::format("<r{0}> = <r{1}> <r{1}>;", r, r - 1);
    chain += fmt::format("<r{}> = <r{}>;", r, r - 1);
  }
  CHECK(grammar_error(doubling).starts_with("grammar:1: the grammar expands past the limit"));
  CHECK(grammar_error(chain).starts_with("grammar:2: rules nest deeper than the limit"));
}

TEST_CASE("ten thousand account numbers share their prefixes, however they are written") {
  Random random(3);
  std::set<std::string> prefixes;
  std::string list;
  std::string weighted = "public <account> = <VOID>";
  std::string number;
  for (int n = 0; n < 10'000; ++n) {
    number = fmt::format("{:010}", random.bits() % 10'000'000'000ULL);
    for (int length = 1; length <= 10; ++length) prefixes.insert(number.substr(0, length));
    list += number + "\n";
    weighted += fmt::format(" | /{}/ {} {{{}}}", 1 + n % 7, number, n);
  }
  for (const std::string& text : {list, weighted + ";"}) {
    const Grammar grammar = Grammar::parse(text);
    const auto ohs = std::ranges::count_if(prefixes, [](const auto& p) { return p.back() == '0'; });
    CHECK(grammar.graph().arcs.size() == prefixes.size() + ohs);
    auto words = spell_numerals(split_words(number));
    CHECK(grammar.accepts(words));
    CHECK(join_words(grammar.tags(words)) == (text == list ? "" : "9999"));
    words[0] = words[0] == "one" ? "two" : "one";
    CHECK_FALSE(grammar.accepts(words));
  }
}

TEST_CASE("the grammars of pocketsphinx-testdata accept their recordings' words") {
  const std::filesystem::path data = "/usr/share/pocketsphinx/test/data";
  const Grammar cards = Grammar::load(data / "cards/cards.gram");
  CHECK(allows(cards, "eight of spades four of clubs seven of hearts"));
  CHECK(allows(cards, "five five"));
  CHECK_FALSE(allows(cards, "five five five"));
  const Grammar moves = Grammar::load(data / "goforward.gram");
  CHECK(allows(moves, "go forward ten meters"));
  CHECK(allows(moves, "go backward two"));
  CHECK(Grammar::load(data / "defective.gram").graph().origins ==
        std::vector{(data / "defective.gram:5").string()});
}

}  // namespace
}  // namespace bakis
