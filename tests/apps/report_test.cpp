#include <doctest/doctest.h>

#include "bakis/evaluation/evaluate.hpp"
#include "fixtures.hpp"
#include "plot/markup.hpp"
#include "report/alignment_formats.hpp"
#include "report/page.hpp"
#include "report/plots.hpp"
#include "report/table.hpp"
#include "report/text_report.hpp"

namespace bakis::app {
namespace {

TEST_CASE("names and transcripts stay text in the page, the plots and the terminal") {
  const test::TempFolder folder;
  const std::string hostile = "<script>\"&'\x1b[2J";
  const TestSet set{hostile + "\xFF",
                    {{hostile, test::spoken_digit(1), hostile, {"one", "<script>"}, ""},
                     {"second", "missing.wav", "bob", {"two"}, ""}}};
  const auto hypotheses = folder.write("hyp", hostile + "\tone <script\nsecond\tsix\n");
  const Evaluation evaluation = evaluate({&set, 1}, {hostile, HypothesisFile{hypotheses}});
  REQUIRE(evaluation.pooled.counts.substitutions == 2);

  const std::string page = report_page(evaluation);
  CHECK(page.find("<script") == std::string::npos);
  CHECK(page.find("&#60;script&#62;&#34;&#38;&#39;\\x1b[2J") != std::string::npos);
  CHECK(page.find("data:audio/wav;base64,UklGR") != std::string::npos);  // "RIFF"
  CHECK(page.find("The audio could not be read") != std::string::npos);

  const Plots plots = draw_plots(evaluation);
  CHECK(plots.size() == 3);
  for (const auto& [name, svg] : plots) folder.write(name + ".svg", svg);
  CHECK(test::run("xmllint --noout *.svg && ! grep '<script' *.svg", folder.path()).status == 0);

  const std::string text =
      wrong_strings_text(evaluation) + details_text(evaluation) + summary_text(evaluation);
  CHECK(text.find('\x1b') == std::string::npos);
  CHECK(text.find("second: 1 error\n  said  two\n  heard six\n        S\n") != std::string::npos);
}

TEST_CASE("a wide table goes on below, without the rows that are blank there") {
  const std::string wide(kTextColumns - 8, 'w');
  const Table table{{"", wide, "next"}, {{"é", "1", kBlank}, {"abc", kBlank, "2"}}};
  CHECK(as_text(table) == "     " + wide + "\né    " + padded("1", kTextColumns - 8, false) +
                              "\n\n     next\nabc     2\n");
}

TEST_CASE("a data URL holds its bytes in one line of base64") {
  CHECK(data_url("a/b", "") == "data:a/b;base64,");
  CHECK(data_url("a/b", "fooba") == "data:a/b;base64,Zm9vYmE=");  // RFC 4648
  CHECK(data_url("a/b", std::string(300, '\xFF')) == "data:a/b;base64," + std::string(400, '/'));
}

TEST_CASE("an alignment is written as each tool reads it") {
  const Interval go{"g\"o", 0.25, 0.5};
  const Interval on{"on", 0.5, 1.004};
  AlignedRecording recording{"my take.wav", 1.0, {}};
  recording.words.push_back({go, {{"G", 0.25, 0.3}, {"OW", 0.3, 0.5}}, {{"1", 0.25, 0.5}}});
  recording.words.push_back({on, {{"N", 0.5, 1.004}}, {{"1", 0.5, 1.004}}});

  CHECK(alignment_ctm(recording, Tier::words) ==
        "my_take 1 0.250 0.250 g\"o\nmy_take 1 0.500 0.504 on\n");
  CHECK(audacity_labels(recording, Tier::states) ==
        "0.250000\t0.500000\tg\"o.1\n0.500000\t1.004000\ton.1\n");
  CHECK(alignment_json(recording).find(R"("phones":[{"phone":"N","start":0.500,"end":1.004}])") !=
        std::string::npos);

  // Praat reads only the numbers and quoted texts: each tier's class, name, range and size, and
  // then each interval's range and text.
  const test::TempFolder folder;
  folder.write("grid", text_grid(recording));
  CHECK(test::run("sed -n 's/.* = //p' grid | paste -sd ' '", folder.path()).out ==
        R"("ooTextFile" "TextGrid" 0 1 3 )"
        R"("IntervalTier" "words" 0 1 3 0 0.25 "" 0.25 0.5 "g""o" 0.5 1 "on" )"
        R"("IntervalTier" "phones" 0 1 4 0 0.25 "" 0.25 0.3 "G" 0.3 0.5 "OW" 0.5 1 "N" )"
        R"("IntervalTier" "states" 0 1 3 0 0.25 "" 0.25 0.5 "g""o.1" 0.5 1 "on.1")"
        "\n");
}

}  // namespace
}  // namespace bakis::app
