#include <doctest/doctest.h>

#include <set>

#include "bakis/recognizer/language/graphs.hpp"
#include "bakis/recognizer/search/alternatives.hpp"
#include "exhaustive.hpp"

namespace bakis {
namespace {

using test::Puzzle;

doctest::Approx near(double score) { return doctest::Approx(score).epsilon(1e-4); }

std::vector<double> best_first(const std::map<std::vector<std::string>, double>& strings) {
  std::vector<double> scores;
  scores.reserve(strings.size());
  for (const auto& entry : strings) scores.push_back(entry.second);
  std::ranges::sort(scores, std::greater());
  return scores;
}

TEST_CASE("with no pruning the search finds the exhaustive best string, times and scores") {
  int with_words = 0;
  for (int seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    const Puzzle puzzle(seed);
    const bool garbage = seed % 2 == 0;
    const auto strings = puzzle.every_string(garbage);
    const Network network(puzzle.graph, puzzle.inventory, puzzle.settings);
    Search search(network);
    search.run(puzzle.scores.view().slice(1, puzzle.scores.rows() - 1),
               {2});  // must leave no trace
    const std::optional<Decoding> path = search.run(puzzle.scores, {puzzle.settings.beam, garbage});
    REQUIRE(path.has_value() == !strings.empty());
    if (!path) continue;
    CHECK(path->score == near(best_first(strings).front()));
    CHECK(path->score == near(strings.at(path->words(puzzle.inventory))));

    int row = 0;
    for (const Segment& segment : path->segments) {
      CHECK(segment.first == std::exchange(row, segment.last));
      const double penalty = segment.label >= 0          ? puzzle.settings.insertion_penalty
                             : segment.label == kGarbage ? puzzle.settings.garbage_penalty
                                                         : 0;
      CHECK(segment.score ==
            near(puzzle.ends(segment.label, segment.first)[segment.last] - penalty));
    }
    CHECK(row == puzzle.scores.rows());
    with_words += path->words(puzzle.inventory).empty() ? 0 : 1;
  }
  CHECK(with_words > 150);
}

TEST_CASE("a narrow beam gives a true path, and a banned word is on none") {
  for (int seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    const Puzzle puzzle(seed);
    auto strings = puzzle.every_string(true);
    const Network network(puzzle.graph, puzzle.inventory, puzzle.settings);
    if (const auto path = Search(network).run(puzzle.scores, {4}))
      CHECK(path->score <= strings.at(path->words(puzzle.inventory)) + 1e-3);

    std::erase_if(strings,
                  [](const auto& entry) { return std::ranges::count(entry.first, "b") > 0; });
    const auto path = Search(network).run(puzzle.scores, {puzzle.settings.beam, true, 1});
    REQUIRE(path.has_value() == !strings.empty());
    if (path) CHECK(path->score == near(best_first(strings).front()));
  }
}

TEST_CASE("a path that one frame brings back into the beam is still the best so far") {
  Inventory inventory = Inventory::without_words(2);
  inventory.words.push_back({"a", {{inventory.add_unit(1, std::array{0.5, 0.5, 0.0})}}});
  inventory.words.push_back({"b", {{inventory.add_unit(3, std::array{0.5, 0.5, 0.0})}}});
  const Network network(word_sequence(std::vector<std::string>{"a", "b"}), inventory, {});
  Matrix<float> scores(3, kVectorFloats, -100);
  scores[0][inventory.units[2].emissions[0]] = 0;
  scores[1][inventory.units[3].emissions[0]] = 0;
  scores[2][kSilenceEmission] = 200;
  Search search(network);
  search.begin({10, false});
  search.catch_up(scores);
  CHECK(search.pause().has_value());
  CHECK(search.best_so_far().words(inventory) == std::vector<std::string>{"a"});
}

TEST_CASE("the N best strings are those of exhaustive enumeration") {
  constexpr int kWanted = 12;
  int full_lists = 0;
  for (int seed = 0; seed < 120; ++seed) {
    CAPTURE(seed);
    const Puzzle puzzle(seed);
    auto strings = puzzle.every_string(seed % 2 == 0);
    strings.erase(std::vector<std::string>());
    const std::vector<double> expected = best_first(strings);
    std::set<std::vector<std::string>> seen;
    for_each_alternative(puzzle.graph, puzzle.inventory, puzzle.settings, puzzle.scores,
                         seed % 2 == 0, [&](const Decoding& path) {
                           CHECK(path.score == near(expected.at(seen.size())));
                           CHECK(path.score == near(strings.at(path.words(puzzle.inventory))));
                           CHECK(seen.insert(path.words(puzzle.inventory)).second);
                           return count(seen) < kWanted;
                         });
    CHECK(count(seen) == std::min(kWanted, count(strings)));
    full_lists += count(seen) / kWanted;
  }
  CHECK(full_lists > 10);
}

TEST_CASE("forward scores sum over all paths through silence, a word and silence") {
  for (int seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    const Puzzle puzzle(seed);
    const int rows = puzzle.scores.rows();
    std::vector<double> lead = puzzle.ends(kSilence, 0);
    lead[0] = 0;
    std::map<int, double> expected;
    for (int word = 0; word < count(puzzle.inventory.words); ++word) {
      double total = kImpossible;
      for (const UnitSequence& units : puzzle.inventory.words[word].pronunciations) {
        const std::vector<double> said = puzzle.through(units, lead, Puzzle::sum_of);
        total = Puzzle::sum_of(total, said[rows]);
        total = Puzzle::sum_of(total, puzzle.through({kSilenceUnit}, said, Puzzle::sum_of)[rows]);
      }
      if (total != kImpossible) expected[word] = total;
    }
    const auto ranking = rank_by_likelihood(puzzle.inventory, puzzle.scores);
    CHECK(ranking.size() == expected.size());
    CHECK(std::ranges::is_sorted(ranking, std::greater()));
    for (const auto& [score, word] : ranking) CHECK(score == near(expected.at(word)));
  }
}

TEST_CASE("a network knows where a phrase is incomplete, open or complete") {
  const Puzzle puzzle(1);
  const Network strings(word_strings(puzzle.graph.words, 2, 3), puzzle.inventory, {});
  CHECK(strings.prospect(1) == Prospect::incomplete);
  CHECK(strings.prospect(2) == Prospect::open);
  CHECK(strings.prospect(3) == Prospect::complete);
  CHECK(Network(word_loop(puzzle.graph.words), puzzle.inventory, {}).prospect(1) == Prospect::open);
}

}  // namespace
}  // namespace bakis
