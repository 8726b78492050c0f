#include <doctest/doctest.h>

#include "bakis/training/network/objective.hpp"
#include "bakis/training/recipes/gaussians.hpp"
#include "takes.hpp"

namespace bakis {
namespace {

TEST_CASE("embedded Baum-Welch never lowers the likelihood") {
  test::Takes takes;
  takes.add_digits("348", 3);
  takes.add(test::Takes::take("8 3 _200 4 4", 1), "8344");
  const TrainingSet set = load_training_set(takes.corpus, test::kRate, {});
  const FeatureOptions features = gaussian_features(test::kRate);
  Inventory inventory = size_whole_words(set, 4, 12);
  Examples examples = make_examples(set, inventory, features, 0, {});
  for (Example& example : examples) example.weight = 1;
  Gaussians gaussians(inventory.emissions(), features.columns());
  gaussians.rule = {.variance_floor = 1e-3};  // with a prior it is not the likelihood that rises

  baum_welch_pass(examples, inventory, gaussians, {.flat = true});
  const double first = baum_welch_pass(examples, inventory, gaussians, {});
  double before = first;
  for (int pass = 0; pass < 12; ++pass) {
    const double now = baum_welch_pass(examples, inventory, gaussians, {});
    CHECK(now > std::exchange(before, now) - 1e-3);
  }
  CHECK(before > first + 1);
}

TEST_CASE("the gradient of mutual information agrees with finite differences") {
  constexpr int kRows = 14;
  Inventory inventory = Inventory::without_words(2);
  for (const char* word : {"a", "b", "c"})
    inventory.words.push_back({word, {{inventory.add_unit(3, std::array{0.5, 0.4, 0.1})}}});
  Scene scene{{}, std::vector<FrameLabel>(kRows), {1, kGarbage, 0}};
  const SearchSettings search{.insertion_penalty = 1};
  const Objective objective(inventory, search, 0, 1, {scene});
  Random random(1);
  Matrix<float> scores(kRows, objective.columns());
  for (float& score : scores.values()) score = static_cast<float>(random.normal());

  const double word_weight = std::exp(-search.insertion_penalty);
  const hmm::Graph any(join_any_words(inventory, word_weight).topology);
  const hmm::Graph right(join_transcript(inventory, scene.words, word_weight).topology);
  const auto loss = [&](int t, int id, float nudge) {
    Matrix<float> nudged = scores;
    nudged[t][id] += nudge;
    hmm::ForwardBackward recursions;
    return recursions.likelihood(any, inventory.transitions.probabilities, nudged) -
           recursions.likelihood(right, inventory.transitions.probabilities, nudged);
  };

  Objective::Workspace work;
  Matrix<float> both = scores;
  objective.differentiate(scene, scores, both, work);
  // A transcript that cannot fit leaves the cross-entropy alone.
  scene.words.assign(kRows, 0);
  Matrix<float> entropy = scores;
  objective.differentiate(scene, scores, entropy, work);
  for (int t = 0; t < kRows; ++t) {
    for (int id = 0; id < inventory.emissions(); ++id) {
      const double slope = (loss(t, id, 0.02F) - loss(t, id, -0.02F)) / 0.04;
      CHECK(std::abs(both[t][id] - entropy[t][id] - slope) < 1e-3);
    }
  }
}

}  // namespace
}  // namespace bakis
