#include "bakis/training/network/labels.hpp"

#include <map>

#include "bakis/hmm/recursions/viterbi.hpp"
#include "bakis/training/recipes/gaussians.hpp"
#include "bakis/training/recipes/learner.hpp"
#include "bakis/training/tune.hpp"

namespace bakis {
namespace {

/// Makes the model's inventory from the aligner's, and returns the label of each of the aligner's
/// emission ids.
std::vector<FrameLabel> choose_targets(const TrainingSet& set, const Inventory& aligner,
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
      const int unit =
          labels.inventory.add_unit(count(states), std::array{0.45, 0.45, TUNE(SKIP, 0.1)});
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
  constexpr int kPasses = 12;
  Inventory aligner = size_whole_words(set, TUNE(NFPS, 4.5), 1);
  const FeatureOptions features = gaussian_features(set.sample_rate);
  const Examples examples = make_examples(set, aligner, features, 0, options);
  Gaussians gaussians(aligner.emissions(), features.columns());
  for (int pass = 0; pass < kPasses; ++pass) {
    if (pass == 5 || pass == 8) gaussians.grow(4, 200);
    baum_welch_pass(examples, aligner, gaussians, {pass == 0, true, options.threads});
    options.log.progress("alignment", pass + 1, kPasses);
  }

  Labels labels{Inventory::without_words(kShortestGarbageFrames / step), 1,
                std::vector<LabelledTake>(examples.size())};
  const std::vector<FrameLabel> targets = choose_targets(set, aligner, labels);
  parallel_for(count(examples), options.threads, [&](int n, int) {
    const Example& example = examples[n];
    Matrix<float> scores(example.frames.rows(), gaussians.columns());
    Gaussians::Workspace work;
    gaussians.score(example, scores, work);
    favour_silence(example, scores);
    const JoinedWords joined = join_transcript(aligner, word_indices(*example.take, aligner));
    const hmm::Path path = hmm::Viterbi().best_path(
        example.graph, aligner.transitions.probabilities, scores, training_beam(example.graph));
    LabelledTake& labelled = labels.takes[n];
    labelled.take = example.take;
    for (int t = 0; t < count(path.states); ++t) {
      labelled.frames.push_back(targets[joined.topology.emissions[path.states[t]]]);
      const int position = joined.origins[path.states[t]].word;
      if (position == count(labelled.words))
        labelled.words.push_back({labels.inventory.find(example.take->words[position]), t, t});
      if (position != kSilence) labelled.words.back().last = t + 1;
    }
  });
  for (const Take& take : set.takes) {
    if (take.words.empty()) labels.takes.push_back(label_untranscribed(take, set.sample_rate));
  }
  return labels;
}

}  // namespace bakis
