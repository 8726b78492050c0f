#include "bakis/evaluation/hypothesis_file.hpp"

#include <doctest/doctest.h>

#include "bakis/support/error.hpp"
#include "bakis/support/text.hpp"

namespace bakis::test {
namespace {

Corpus three_takes() {
  return {{"one/a.flac", "/data/one/a.flac", "ann", {}, "set:2"},
          {"two/a.flac", "/data/two/a.flac", "ann", {}, "set:3"},
          {"two/b.1.flac", "/data/two/b.1.flac", "bob", {}, "set:4"}};
}

MatchedHypotheses match_text(std::string_view text) {
  return match_hypotheses(parse_hypotheses(text, "hyp"), three_takes(), "hyp");
}

std::string matched_words(std::string_view text) {
  std::string words;
  for (const Hypothesis& each : match_text(text).hypotheses) words += join_words(each.words) + '|';
  return words;
}

TEST_CASE("hypotheses read the same however they are written") {
  for (const std::string_view text : {
           "one/a.flac\tzero seven\ntwo/a.flac\t\ntwo/b.1.flac\t<unk> two\n",
           "\xEF\xBB\xBFtwo/b.1.flac\t[unk] two [noise]\t\r\n\r\ntwo/a.flac\r\none/a.flac \t Zero, "
           "SEVEN.",
           "\"one/a.flac\"\t\"zero seven\"\n/data/two/a.flac\t\ntwo\\b.1.wav\t<unk> two\n",
           ";; a comment\nzero seven (one/a)\n(two/a)\n<UNK> two\t(B.1)\n",
           "<s> zero(2) seven </s> (one/a -2113)\n (two/a -14)\n<unk> two (two/b.1 -90)\n",
       }) {
    CAPTURE(text);
    CHECK(matched_words(text) == "zero seven||<unk> two|");
    CHECK(match_text(text).lines_unmatched.empty());
    CHECK(match_text(text).utterances_unmatched.empty());
  }
}

TEST_CASE("files without a line and lines without a file are reported") {
  const MatchedHypotheses matched = match_text("path\ttext\ntwo/a.flac\tsix\nsix/a.flac\tsix\n");
  CHECK(matched.lines_unmatched == std::vector{1, 3});
  CHECK(matched.utterances_unmatched == std::vector{0, 2});
}

TEST_CASE("a bad file of hypotheses is refused with its line and cause") {
  const auto refused = [](std::string_view text, const char* message) {
    CHECK_THROWS_WITH_AS(match_text(text), doctest::Contains(message), Error);
  };
  refused("\n", "hyp: holds no hypotheses");
  refused("one (a)\n", "hyp:1: 'a' could be set:2 or set:3");
  refused("one (b.1)\n\ntwo (b.1)\n", "hyp:3: 'b.1' has other words on line 1");
  refused("one (b.1)\ntwo (one/a)\nthree\n", "hyp:3: expected the words and then a name");
  refused("one ()\n", "hyp:1: the name is empty");
  refused("one/a.flac\tann\tone\n", "hyp:1: expected two columns");
  refused("one/a.flac,one\n", "hyp:1: no line names a file");
  refused("one/a.flac one\n", "hyp:1: no line names a file");
  refused("one/a.flac\t\xFF\n", "hyp:1: not UTF-8");
}

}  // namespace
}  // namespace bakis::test
