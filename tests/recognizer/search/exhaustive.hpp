#pragma once

#include <map>

#include "bakis/recognizer/language/word_graph.hpp"
#include "bakis/recognizer/model/model_data.hpp"
#include "bakis/support/random.hpp"

namespace bakis::test {

/// A small random search problem, solved by trying every word string with every set of boundaries.
struct Puzzle {
  using Combine = double (*)(double, double);
  static double best_of(double a, double b) { return std::max(a, b); }
  static double sum_of(double a, double b) {
    return std::min(a, b) == kImpossible ? std::max(a, b)
                                         : std::max(a, b) + std::log1p(std::exp(-std::abs(a - b)));
  }

  Inventory inventory;
  WordGraph graph;
  SearchSettings settings;
  Matrix<float> scores;

  explicit Puzzle(int seed) {
    Random random(seed);
    const auto between = [&](double low, double high) {
      return static_cast<float>(random.uniform(low, high));
    };
    const bool cyclic = seed % 3 == 0;  // then few rows, or there would be too many strings
    make_words(random, cyclic ? std::vector{1, 2, 3, 5} : std::vector{1, 2, 3, 5, 16, 17, 18, 35});
    const int nodes = 2 + random.below(4);
    for (int node = 0; node < nodes; ++node) {
      graph.add_node(node == nodes - 1 || random.chance(0.3) ? between(-2, 0) : kImpossible);
    }
    for (int n = 0; n < 3 * nodes; ++n) {
      const int from = n % (nodes - 1);
      const int to = from + 1 + random.below(nodes - 1 - from);
      const int word = random.below(count(graph.words) + 1) - 1;
      const bool back = cyclic && word != WordGraph::kNoWord && random.chance(0.3);
      graph.arcs.push_back(
          {back ? to : from, back ? random.below(to + 1) : to, word, between(-3, 0)});
    }
    settings = {1e5F, between(-2, 2), between(0, 2), between(0, 2)};
    scores = Matrix<float>(1 + random.below(cyclic ? 7 : 36), round_up(inventory.emissions()));
    for (float& score : scores.values()) score = between(-3, 3);
    for (int t = 0; t < scores.rows(); ++t) scores[t][kSilenceEmission] -= 1;
  }

  /// For each row, the score of leaving `units` there, given the scores of entering at each row.
  std::vector<double> through(const UnitSequence& units, std::vector<double> edge,
                              Combine combine) const {
    for (const int index : units) {
      const Unit& unit = inventory.units[index];
      const int states = count(unit.emissions);
      std::vector<double> before(states + 2, kImpossible);  // the scores of arriving in each state
      for (int t = 0; t <= scores.rows(); ++t) {
        before[0] = combine(before[0], std::exchange(edge[t], before[states]));
        std::vector<double> after(states + 2, kImpossible);
        for (int state = 0; state < states && t < scores.rows(); ++state) {
          for (int jump = 0; jump < 3 && before[state] != kImpossible; ++jump) {
            const double p =
                inventory.transitions.probabilities[unit.shape().transition(state, jump)];
            after[state + jump] =
                combine(after[state + jump],
                        before[state] + scores[t][unit.emissions[state]] + std::log(p));
          }
        }
        before = after;
      }
    }
    return edge;
  }

  /// The score of each row at which a word, silence or garbage that starts at `first` may end.
  std::vector<double> ends(int label, int first, Combine combine = best_of) const {
    const std::vector<UnitSequence> filler = {{label == kSilence ? kSilenceUnit : kGarbageUnit}};
    std::vector<double> all(scores.rows() + 1, kImpossible);
    std::vector<double> start = all;
    start[first] = 0;
    for (const UnitSequence& units : label < 0 ? filler : inventory.words[label].pronunciations) {
      std::ranges::transform(all, through(units, start, combine), all.begin(), combine);
    }
    return all;
  }

  /// The score of the best path of every word string.
  std::map<std::vector<std::string>, double> every_string(bool garbage) const {
    using Point = std::pair<int, std::vector<std::string>>;  // a node, and the words so far
    std::vector<std::map<Point, double>> reached(scores.rows() + 1);
    const auto offer = [](auto& table, const auto& key, double score) {
      if (score == kImpossible) return;
      double& held = table.try_emplace(key, score).first->second;
      held = std::max(held, score);
    };
    std::map<std::vector<std::string>, double> strings;
    reached[0][{0, {}}] = 0;
    for (int t = 0; t <= scores.rows(); ++t) {
      std::map<int, std::vector<double>> spans;
      for (int label = kGarbage; label < count(graph.words); ++label) spans[label] = ends(label, t);
      const auto speak = [&](int label, const Point& to, double score) {
        for (int end = t + 1; end <= scores.rows(); ++end)
          offer(reached[end], to, score + spans[label][end]);
      };
      for (const auto& [point, score] : reached[t]) {  // wordless arcs add only later entries
        speak(kSilence, point, score);
        if (garbage) speak(kGarbage, point, score - settings.garbage_penalty);
        for (const WordGraph::Arc& arc : graph.arcs) {
          if (arc.from != point.first) continue;
          Point next{arc.to, point.second};
          const double weighted = score + settings.language_weight * arc.log_weight;
          if (arc.word == WordGraph::kNoWord) {
            offer(reached[t], next, weighted);
            continue;
          }
          next.second.push_back(graph.words[arc.word]);
          speak(arc.word, next, weighted - settings.insertion_penalty);
        }
        if (t == scores.rows()) {
          offer(strings, point.second,
                score + settings.language_weight * graph.final_log_weights[point.first]);
        }
      }
    }
    return strings;
  }

 private:
  /// Words of one to three units out of four, so that many begin alike.
  void make_words(Random& random, const std::vector<int>& sizes) {
    inventory = Inventory::without_words(2 + random.below(3));
    std::vector<int> units;
    for (int n = 0; n < 4; ++n) {
      const std::array jumps = {random.uniform(0.1, 1), random.uniform(0.1, 1),
                                random.uniform(0.1, 1)};
      units.push_back(inventory.add_unit(random.pick(sizes), jumps));
      if (random.chance(0.5)) random.shuffle(inventory.units.back().emissions);
    }
    for (const char* text : {"a", "b", "c"}) {
      std::vector<UnitSequence> ways(1 + random.below(2));
      for (UnitSequence& way : ways) {
        for (int n = random.below(3); n >= 0; --n) way.push_back(random.pick(units));
      }
      inventory.words.push_back({text, ways});
      graph.words.emplace_back(text);
    }
    graph.origins.resize(graph.words.size());
  }
};

}  // namespace bakis::test
