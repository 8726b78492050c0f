#include "sclite.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <sstream>

#include "bakis/support/text.hpp"
#include "fixtures.hpp"

namespace bakis::test {

std::vector<std::string> sclite_edits(const std::vector<Words>& references,
                                      const std::vector<Words>& hypotheses) {
  const TempFolder folder;
  const auto write_trn = [&](std::string_view name, const std::vector<Words>& strings) {
    std::string text;
    int number = 0;
    for (const Words& words : strings)
      text += fmt::format("{} (s-{})\n", join_words(words), number++);
    folder.write(name, text);
  };
  write_trn("ref", references);
  write_trn("hyp", hypotheses);
  const Outcome sclite =
      run("sctk sclite -r ref trn -h hyp trn -i rm -o sgml stdout", folder.path());
  REQUIRE_MESSAGE(sclite.status == 0, sclite.err);

  // The line after each <PATH> reads like this: C,"one","one":D,"two",
  std::vector<std::string> edits;
  std::istringstream lines(sclite.out);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("<PATH")) continue;
    std::getline(lines, line);
    std::istringstream pairs(line);
    edits.emplace_back();
    for (std::string pair; std::getline(pairs, pair, ':');) edits.back() += pair[0];
  }
  REQUIRE(edits.size() == references.size());
  return edits;
}

}  // namespace bakis::test
