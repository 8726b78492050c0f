#pragma once

#include <span>
#include <string>
#include <vector>

#include "bakis/hmm/transitions.hpp"
#include "bakis/recognizer/model/phones.hpp"

namespace bakis {

/// A left-right HMM that words are made of: a whole word, a phone, silence or garbage.
struct Unit {
  std::vector<int> emissions;  ///< for each state
  int first_transition = 0;    ///< a row of stay, step and skip for each state; may be shared
  std::string phone;           ///< empty unless it is one

  hmm::LeftRight shape() const { return {static_cast<int>(emissions.size()), 0, first_transition}; }
};

using UnitSequence = std::vector<int>;

struct VocabularyWord {
  std::string text;
  std::vector<UnitSequence> pronunciations;
};

inline constexpr int kSilenceUnit = 0;
inline constexpr int kGarbageUnit = 1;

// Where a word's index is expected, these stand for what lies between words.
inline constexpr int kSilence = -1;
inline constexpr int kGarbage = -2;

/// The words of a model and the HMMs that they are made of.
struct Inventory {
  hmm::Transitions transitions;
  std::vector<Unit> units;
  std::vector<VocabularyWord> words;  ///< sorted by text
  PhoneSet phones;
  /// Sorted. These lose a tie to a word that sounds the same and was commoner in training.
  std::vector<std::string> second_choices;

  /// With silence, and garbage that lasts at least `shortest_garbage` rows.
  static Inventory without_words(int shortest_garbage);

  /// Adds a unit with new emission ids, and returns its index. `jumps` holds the starting odds of
  /// staying, stepping and skipping.
  int add_unit(int states, std::span<const double> jumps);

  /// One more than the largest emission id.
  int emissions() const;
  /// The index of a normalized word, or kGarbage.
  int find(std::string_view text) const;
  /// The same, but throws Error, starting with `origin` if there is one, for an unknown word.
  int require(std::string_view text, std::string_view origin) const;
  /// The mean number of rows that the word's first pronunciation lasts.
  double expected_rows(int word) const;

  /// Throws Error unless every index is in range and every probability is valid.
  void validate(int emission_columns) const;
};

}  // namespace bakis
