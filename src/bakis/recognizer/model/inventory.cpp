#include "bakis/recognizer/model/inventory.hpp"

#include <fmt/core.h>

#include <array>
#include <numeric>

#include "bakis/recognizer/acoustics/scorer.hpp"
#include "bakis/recognizer/result.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/text.hpp"

namespace bakis {

Inventory Inventory::without_words(int shortest_garbage) {
  Inventory inventory;
  inventory.add_unit(1, std::array{0.9, 0.1, 0.0});
  inventory.add_unit(shortest_garbage, std::array{0.0, 1.0, 0.0});
  // Garbage has one emission, and only its last state repeats.
  Unit& garbage = inventory.units[kGarbageUnit];
  std::ranges::fill(garbage.emissions, kGarbageEmission);
  inventory.transitions.probabilities[garbage.shape().transition(shortest_garbage - 1, 0)] = 0.9;
  inventory.transitions.probabilities[garbage.shape().transition(shortest_garbage - 1, 1)] = 0.1;
  return inventory;
}

int Inventory::add_unit(int states, std::span<const double> jumps) {
  Unit unit{std::vector<int>(states),
            hmm::add_left_right(transitions, states, 0, jumps).first_transition, ""};
  std::iota(unit.emissions.begin(), unit.emissions.end(), emissions());
  units.push_back(std::move(unit));
  return count(units) - 1;
}

int Inventory::emissions() const {
  int largest = -1;
  for (const Unit& unit : units) largest = std::max(largest, std::ranges::max(unit.emissions));
  for (const PhoneSet::Node& node : phones.nodes) {
    if (node.side == PhoneSet::Node::kLeaf) largest = std::max(largest, node.next);
  }
  return largest + 1;
}

int Inventory::find(std::string_view text) const {
  const auto found = std::ranges::lower_bound(words, text, {}, &VocabularyWord::text);
  return found != words.end() && found->text == text ? static_cast<int>(found - words.begin())
                                                     : kGarbage;
}

int Inventory::require(std::string_view text, std::string_view origin) const {
  const int word = find(text);
  if (word == kGarbage) {
    throw Error(fmt::format("{}{}the model has no word {}", origin, origin.empty() ? "" : ": ",
                            in_quotes(text)));
  }
  return word;
}

double Inventory::expected_rows(int word) const {
  double rows = 0;
  for (const int index : words[word].pronunciations.front()) {
    const hmm::LeftRight shape = units[index].shape();
    double from_next = 0;
    double from_next_but_one = 0;
    for (int state = shape.states - 1; state >= 0; --state) {
      const double* jumps = &transitions.probabilities[shape.transition(state, 0)];
      const double from_here =
          (1 + jumps[1] * from_next + jumps[2] * from_next_but_one) / std::max(1 - jumps[0], 1e-3);
      from_next_but_one = std::exchange(from_next, from_here);
    }
    rows += from_next;
  }
  return rows;
}

void Inventory::validate(int emission_columns) const {
  constexpr int kMostStates = 256;
  constexpr int kMostUnits = 1000;
  const auto all_below = [](const std::vector<int>& indices, int limit) {
    return !indices.empty() &&
           std::ranges::all_of(indices, [&](int i) { return i >= 0 && i < limit; });
  };
  // Every state can be left, and the last one not by a skip.
  const auto sound_rows = [&](const hmm::LeftRight& shape) {
    const std::vector<double>& table = transitions.probabilities;
    if (shape.first_transition < 0 || shape.first_transition > count(table) - 3 * shape.states)
      return false;
    for (int state = 0; state < shape.states; ++state) {
      const double* jumps = &table[shape.transition(state, 0)];
      if (jumps[1] + jumps[2] == 0 || std::abs(jumps[0] + jumps[1] + jumps[2] - 1) > 1e-4)
        return false;
    }
    return table[shape.transition(shape.states - 1, 2)] == 0;
  };
  const auto sound_unit = [&](const Unit& unit) {
    return all_below(unit.emissions, emission_columns) && count(unit.emissions) <= kMostStates &&
           sound_rows(unit.shape());
  };
  const auto sound_word = [&](const VocabularyWord& word) {
    return split_words(clean_text(word.text, "a word")) == std::vector{word.text} &&
           word.text != kUnknownWord && !word.pronunciations.empty() &&
           std::ranges::all_of(word.pronunciations, [&](const UnitSequence& way) {
             return all_below(way, count(units)) && count(way) <= kMostUnits &&
                    std::ranges::min(way) > kGarbageUnit;
           });
  };
  if (count(units) <= kGarbageUnit || count(units[kSilenceUnit].emissions) != 1 || words.empty() ||
      !phones.is_sound(emission_columns) ||
      !std::ranges::all_of(transitions.probabilities, [](double p) { return p >= 0 && p <= 1; }) ||
      !std::ranges::all_of(units, sound_unit) || !std::ranges::all_of(words, sound_word) ||
      std::ranges::adjacent_find(words, std::greater_equal(), &VocabularyWord::text) !=
          words.end()) {
    throw Error("the words and their HMMs do not fit together");
  }
}

}  // namespace bakis
