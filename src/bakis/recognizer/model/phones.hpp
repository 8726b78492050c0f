#pragma once

#include <string>
#include <vector>

namespace bakis {

/// A phone with its neighbours in the word, as indices into PhoneSet::names.
struct Triphone {
  static constexpr int kWordEdge = -1;

  int left = kWordEdge;
  int phone = 0;
  int right = kWordEdge;

  auto operator<=>(const Triphone&) const = default;
};

/// The phones that a model can build words from. Each state of each phone has a decision tree that
/// asks about the neighbours and ends in an emission id, so a context that was never heard gets
/// the states of those most like it.
struct PhoneSet {
  struct Node {
    static constexpr int kLeaf = 0;

    int side = kLeaf;         ///< -1 asks about the left neighbour, 1 about the right
    std::vector<int> phones;  ///< sorted: is it one of these?
    int next = 0;  ///< a later node for yes, followed by the one for no; a leaf's emission id

    bool says_yes(const Triphone& triphone) const;
  };

  std::vector<std::string> names;      ///< sorted; none in a whole-word model
  std::vector<int> first_transitions;  ///< for each phone
  int states = 0;                      ///< in each phone
  std::vector<Node> nodes;             ///< the root for a state is at phone * states + state

  std::vector<int> emissions(const Triphone& triphone) const;
  /// Whether every index is in range and every walk down a tree ends.
  bool is_sound(int emission_columns) const;
};

/// Each phone of a word with its neighbours.
std::vector<Triphone> in_context(const std::vector<int>& phones);

}  // namespace bakis
