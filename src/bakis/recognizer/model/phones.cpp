#include "bakis/recognizer/model/phones.hpp"

#include <algorithm>

#include "bakis/support/matrix.hpp"

namespace bakis {

bool PhoneSet::Node::says_yes(const Triphone& triphone) const {
  return std::ranges::binary_search(phones, side < 0 ? triphone.left : triphone.right);
}

std::vector<int> PhoneSet::emissions(const Triphone& triphone) const {
  std::vector<int> ids;
  for (int state = 0; state < states; ++state) {
    const Node* node = &nodes[triphone.phone * states + state];
    while (node->side != Node::kLeaf)
      node = &nodes[node->next + (node->says_yes(triphone) ? 0 : 1)];
    ids.push_back(node->next);
  }
  return ids;
}

bool PhoneSet::is_sound(int emission_columns) const {
  constexpr int kMostStates = 8;
  for (int n = 0; n < count(nodes); ++n) {
    const int next = nodes[n].next;
    const bool leaf = nodes[n].side == Node::kLeaf;
    if (leaf ? next < 0 || next >= emission_columns : next <= n || next >= count(nodes) - 1)
      return false;
  }
  return names.empty() ||
         (states >= 1 && states <= kMostStates && nodes.size() >= names.size() * states &&
          first_transitions.size() == names.size() && std::ranges::is_sorted(names));
}

std::vector<Triphone> in_context(const std::vector<int>& phones) {
  std::vector<Triphone> triphones;
  for (int n = 0; n < count(phones); ++n) {
    triphones.push_back({n > 0 ? phones[n - 1] : Triphone::kWordEdge, phones[n],
                         n + 1 < count(phones) ? phones[n + 1] : Triphone::kWordEdge});
  }
  return triphones;
}

}  // namespace bakis
