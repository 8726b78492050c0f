#include <doctest/doctest.h>

#include <sstream>
#include <vector>

#include "fixtures.hpp"

namespace bakis::test {
namespace {

struct HmmExamples : TempFolder {
  HmmExamples() { std::filesystem::copy(BAKIS_SOURCE_DIR "/docs/examples", path()); }
};

}  // namespace

TEST_CASE("each command in docs/hmm.md prints what the page shows") {
  std::istringstream page(contents(BAKIS_SOURCE_DIR "/docs/hmm.md"));
  std::vector<std::pair<std::string, std::string>> examples;
  bool in_output = false;
  for (std::string line; std::getline(page, line);) {
    if (line.starts_with("$ ")) {
      examples.emplace_back(line.substr(2), "");
      in_output = true;
    } else if (line == "```") {
      in_output = false;
    } else if (in_output) {
      examples.back().second += line + "\n";
    }
  }
  REQUIRE(examples.size() >= 8);
  const HmmExamples folder;
  for (const auto& example : examples) {
    const Outcome outcome = run(example.first, folder.path());
    CHECK(outcome.err == "");
    CHECK(outcome.out == example.second);
  }
}

TEST_CASE("bakis hmm names an impossible sequence and still does the others") {
  const HmmExamples folder;
  folder.write("runs.txt", "30,1 30,1\n30,1 30,1 60,4 30,1\n");
  CHECK(run("bakis hmm score machine.json runs.txt", folder.path()).out.starts_with("-inf\n-"));
  for (const std::string verb : {"posteriors", "fit -o new.json"}) {
    const Outcome outcome = run("bakis hmm " + verb + " machine.json runs.txt", folder.path());
    CHECK(outcome.status == 1);
    CHECK(outcome.err.starts_with("bakis: runs.txt:1: "));
    CHECK(outcome.out != "");
  }
  CHECK(run("bakis hmm score new.json runs.txt", folder.path()).status == 0);
}

TEST_CASE("bakis hmm fit finds a bad output path before it starts") {
  const HmmExamples folder;
  const Outcome outcome = run("bakis hmm fit weather.json week.txt -o none/m.json", folder.path());
  CHECK(outcome.status == 1);
  CHECK(outcome.out == "");
}

}  // namespace bakis::test
