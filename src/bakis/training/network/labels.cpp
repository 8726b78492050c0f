#include "bakis/training/network/labels.hpp"

#include <map>

#include "bakis/training/recipes/learner.hpp"
#include "bakis/training/word_models.hpp"

namespace bakis {
namespace {

/// Makes the model's inventory from the aligner's, and returns the label of each of the aligner's
/// emission ids.
std::vector<FrameLabel> whole_word_targets(const TrainingSet& set, const Inventory& aligner,
                                           Labels& labels) {
  constexpr int kTakesForDetail = 6;
  constexpr int kStatesPerDetail = 2;
  std::map<std::string_view, int> takes;
  for (const Take& take : set.takes) {
    for (const std::string& word : take.words) ++takes[word];
  }
  std::vector<FrameLabel> targets(aligner.emissions(), {kGarbageEmission, FrameLabel::kNoDetail});
  targets[kSilenceEmission] = {kSilenceEmission, 0};
  for (const VocabularyWord& word : aligner.words) {
    const std::vector<int>& states = aligner.units[word.pronunciations[0][0]].emissions;
    const bool wanted = set.in_vocabulary(word.text);
    if (wanted) {
      const int unit = labels.inventory.add_unit(count(states), std::array{0.45, 0.45, 0.1});
      labels.inventory.words.push_back({word.text, {{unit}}});
    }
    const int details = takes[word.text] >= kTakesForDetail ? count(states) / kStatesPerDetail : 0;
    for (int k = 0; k < count(states); ++k) {
      if (wanted) targets[states[k]].emission = labels.inventory.units.back().emissions[k];
      if (details > 0) targets[states[k]].detail = labels.details + k * details / count(states);
    }
    labels.details += details;
  }
  return targets;
}

/// The same for phones, where the model keeps the aligner's tied states. The details are the states
/// of the phones whatever their context.
std::vector<FrameLabel> phone_targets(const TrainingSet& set, const Inventory& aligner,
                                      Labels& labels) {
  labels.inventory = keep_vocabulary(aligner, set);
  const PhoneSet& phones = aligner.phones;
  for (const int first : phones.first_transitions) {
    hmm::Transitions fresh;
    hmm::add_left_right(fresh, phones.states, 0, std::array{0.45, 0.4, 0.15});
    std::ranges::copy(fresh.probabilities,
                      labels.inventory.transitions.probabilities.begin() + first);
  }
  std::vector<FrameLabel> targets(aligner.emissions(), {kSilenceEmission, 0});
  for (const Unit& unit : std::span(aligner.units).subspan(kGarbageUnit + 1)) {
    const auto phone =
        static_cast<int>(std::ranges::lower_bound(phones.names, unit.phone) - phones.names.begin());
    for (int k = 0; k < phones.states; ++k)
      targets[unit.emissions[k]] = {unit.emissions[k], 1 + phone * phones.states + k};
  }
  labels.details = 1 + count(phones.names) * phones.states;
  return targets;
}

/// Loud frames and the brief dips between them are garbage.
LabelledTake label_untranscribed(const Take& take, int sample_rate) {
  constexpr int kLongestDip = 15;
  const std::vector<bool> loud = find_loud_frames(take.samples, sample_rate);
  LabelledTake labelled{
      &take, std::vector<FrameLabel>(loud.size(), {kSilenceEmission, FrameLabel::kNoDetail}), {}};
  for (int t = 0; t < count(loud); ++t) {
    if (!loud[t]) continue;
    std::vector<TimedWord>& words = labelled.words;
    if (words.empty() || t - words.back().last > kLongestDip) words.push_back({kGarbage, t, t});
    for (int& last = words.back().last; last <= t; ++last)
      labelled.frames[last].emission = kGarbageEmission;
  }
  return labelled;
}

}  // namespace

Labels label_by_gaussians(const TrainingSet& set, int step, const TrainingOptions& options) {
  WordModels models = start_word_models(set, gaussian_features(set.sample_rate),
                                        {.frames_per_state = 4.5,
                                         .phone_states = 2,
                                         .shortest_garbage = kShortestGarbageFrames / step},
                                        true, options);
  for (int round = 0; round < 2; ++round) {
    options.log.progress("alignment", round, 2);
    models.gaussians.grow(4, 200);
    models.reestimate(2, {false, true, options.threads});
  }

  Labels labels{Inventory::without_words(kShortestGarbageFrames / step), 1,
                std::vector<LabelledTake>(models.examples.size())};
  const std::vector<FrameLabel> targets =
      (set.lexicon ? phone_targets : whole_word_targets)(set, models.inventory, labels);
  models.align(
      options.threads, [&](int n, const JoinedWords& joined, const std::vector<int>& states) {
        LabelledTake& labelled = labels.takes[n];
        labelled.take = models.examples[n].take;
        for (int t = 0; t < count(states); ++t) {
          const int position = joined.origins[states[t]].word;
          if (position == count(labelled.words))
            labelled.words.push_back({labels.inventory.find(labelled.take->words[position]), t, t});
          labelled.frames.push_back(targets[joined.topology.emissions[states[t]]]);
          if (position == kSilence) continue;
          labelled.words.back().last = t + 1;
          if (labelled.words.back().word == kGarbage)
            labelled.frames.back().emission = kGarbageEmission;
        }
      });
  for (const Take& take : set.takes) {
    if (take.words.empty()) labels.takes.push_back(label_untranscribed(take, set.sample_rate));
  }
  return labels;
}

}  // namespace bakis
