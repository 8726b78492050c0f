#include "bakis/recognizer/alignment.hpp"

#include "bakis/hmm/recursions/viterbi.hpp"
#include "bakis/recognizer/acoustics/observer.hpp"
#include "bakis/recognizer/language/graphs.hpp"
#include "bakis/recognizer/model/transcript.hpp"
#include "bakis/recognizer/search/search.hpp"
#include "bakis/support/error.hpp"

namespace bakis {
namespace {

/// Finds the states and phones inside a word that the search has placed.
AlignedWord look_inside(const Segment& segment, const Observations& heard,
                        const Inventory& inventory, double duration) {
  const auto time = [&](int row) {
    return std::min(1.0 * (segment.first + row) * heard.step / kFramesPerSecond, duration);
  };
  JoinedWords joined;
  joined.add(inventory, segment.label, 0, hmm::kStart, hmm::kEnd);
  const hmm::Path path =
      hmm::Viterbi().best_path(hmm::Graph(joined.topology), inventory.transitions.probabilities,
                               heard.scores.slice(segment.first, segment.last - segment.first));
  AlignedWord word{
      {inventory.words[segment.label].text, time(0), time(count(path.states))}, {}, {}};
  JoinedWords::Origin before{0, 0, -1, -1};
  for (int row = 0; row < count(path.states); ++row) {
    const JoinedWords::Origin& origin = joined.origins[path.states[row]];
    const std::string& phone = inventory.units[origin.unit].phone;
    if (origin.state != before.state)
      word.states.push_back({std::to_string(origin.state + 1), time(row), 0});
    if (origin.unit_position != before.unit_position && !phone.empty())
      word.phones.push_back({phone, time(row), 0});
    word.states.back().end = time(row + 1);
    if (!phone.empty()) word.phones.back().end = time(row + 1);
    before = origin;
  }
  return word;
}

}  // namespace

std::vector<AlignedWord> align(const Model& model, std::span<const float> samples,
                               std::span<const std::string> words) {
  constexpr double kLongestSeconds = 3600;
  const double duration = static_cast<double>(samples.size()) / model.sample_rate();
  if (duration > kLongestSeconds)
    throw Error("the audio is over 60 minutes long; align it in parts");
  const ModelData& data = model.data();
  const Network network(word_sequence(words), data.inventory, data.search);
  Observer observer(data.features, model.scorer());
  observer.push(samples, true);
  const Observations heard = observer.observations();
  const std::optional<Decoding> path =
      Search(network).run(heard.scores, {4 * data.search.beam, false});
  if (!path) throw Error("the audio is too short for these words");

  std::vector<AlignedWord> aligned;
  for (const Segment& segment : path->segments) {
    if (segment.label >= 0)
      aligned.push_back(look_inside(segment, heard, data.inventory, duration));
  }
  return aligned;
}

}  // namespace bakis
