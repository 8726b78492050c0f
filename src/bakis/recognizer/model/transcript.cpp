#include "bakis/recognizer/model/transcript.hpp"

namespace bakis {

void JoinedWords::add(const Inventory& inventory, int word, int position, int from, int to,
                      double weight) {
  const std::vector<UnitSequence> filler = {{word == kSilence ? kSilenceUnit : kGarbageUnit}};
  for (const UnitSequence& units : word < 0 ? filler : inventory.words[word].pronunciations) {
    int entry = from;
    int state = 0;
    for (int n = 0; n < count(units); ++n) {
      const Unit& unit = inventory.units[units[n]];
      const int exit = n + 1 == count(units) ? to : topology.add_state();
      const int first = hmm::place(topology, unit.shape(), entry, exit, n == 0 ? weight : 1);
      origins.resize(topology.emissions.size());
      for (int k = 0; k < count(unit.emissions); ++k) {
        topology.emissions[first + k] = unit.emissions[k];
        origins[first + k] = {position, units[n], n, state++};
      }
      entry = exit;
    }
  }
}

JoinedWords join_transcript(const Inventory& inventory, std::span<const int> words,
                            double word_weight) {
  JoinedWords joined;
  hmm::Topology& topology = joined.topology;
  const auto pause = [&](int from) {
    const int to = topology.add_state();
    joined.add(inventory, kSilence, kSilence, from, to);
    topology.add_fixed_arc(from, to);
    return to;
  };
  int before = pause(hmm::kStart);
  for (int n = 0; n < count(words); ++n) {
    const int entry = before;
    const int after = topology.add_state();
    joined.add(inventory, words[n], n, entry, after, word_weight);
    before = pause(after);
    if (words[n] == kGarbage) joined.add(inventory, kGarbage, n, before, after, word_weight);
  }
  topology.add_fixed_arc(before, hmm::kEnd);
  joined.origins.resize(topology.emissions.size());
  return joined;
}

JoinedWords join_any_words(const Inventory& inventory, double word_weight) {
  JoinedWords joined;
  const int junction = joined.topology.add_state();
  joined.topology.add_fixed_arc(hmm::kStart, junction);
  joined.topology.add_fixed_arc(junction, hmm::kEnd);
  for (int word = kGarbage; word < count(inventory.words); ++word) {
    joined.add(inventory, word, 0, junction, junction, word == kSilence ? 1 : word_weight);
  }
  return joined;
}

}  // namespace bakis
