#include "bakis/training/word_models.hpp"

#include "bakis/hmm/recursions/viterbi.hpp"
#include "bakis/training/phones/triphones.hpp"

namespace bakis {

void WordModels::reestimate(int passes, PassOptions pass) {
  for (int n = 0; n < passes; ++n, pass.flat = false)
    baum_welch_pass(examples, inventory, gaussians, pass);
}

void WordModels::align(
    int threads,
    const std::function<void(int, const JoinedWords&, const std::vector<int>&)>& take) const {
  parallel_for(count(examples), threads, [&](int n, int) {
    const Example& example = examples[n];
    Matrix<float> scores;
    scores.reshape(example.frames.rows(), gaussians.columns());
    Gaussians::Workspace work;
    gaussians.score(example, scores, work);
    favour_silence(example, scores);
    const hmm::Path path = hmm::Viterbi().best_path(
        example.graph, inventory.transitions.probabilities, scores, training_beam(example.graph));
    take(n, join_transcript(inventory, word_indices(*example.take, inventory)), path.states);
  });
}

WordModels start_word_models(const TrainingSet& set, const FeatureOptions& features,
                             const WordModelSizes& sizes, bool held_out,
                             const TrainingOptions& options) {
  options.log.progress("flat start", 0, 1);
  if (set.lexicon) return start_triphones(set, features, sizes, held_out, options);
  Inventory inventory = size_whole_words(set, sizes.frames_per_state, sizes.shortest_garbage);
  Examples examples = make_examples(set, inventory, features, sizes.copies, options);
  Gaussians gaussians(inventory.emissions(), features.columns());
  WordModels models{std::move(inventory), std::move(examples), std::move(gaussians)};
  models.reestimate(4, {true, held_out, options.threads});
  return models;
}

}  // namespace bakis
