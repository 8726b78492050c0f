#include "bakis/training/network/objective.hpp"

#include "bakis/recognizer/model/transcript.hpp"
#include "bakis/support/kernels/activation.hpp"

namespace bakis {
namespace {

// The weights of the two cross-entropies, beside 1 for mutual information.
constexpr float kEmissionWeight = 0.3F;
constexpr float kDetailWeight = 0.8F;
/// Dividing by the whole prior would favour rare states too much.
constexpr float kPriorPower = 0.5F;

/// Replaces logits by the gradient of `weight` times their cross-entropy with `target`.
void cross_entropy(std::span<float> logits, int target, float weight) {
  kernels::softmax(logits, weight);
  logits[target] -= weight;
}

}  // namespace

Objective::Objective(const Inventory& inventory, const SearchSettings& search, int details,
                     int step, const std::vector<Scene>& sample)
    : inventory_(&inventory),
      word_weight_(std::exp(-search.insertion_penalty)),
      detail_columns_(round_up(details)),
      step_(step),
      log_priors_(round_up(inventory.emissions()), 1),
      any_words_(join_any_words(inventory, word_weight_).topology) {
  for (const Scene& scene : sample) {
    for (const FrameLabel& frame : scene.labels) ++log_priors_[frame.emission];
  }
  const float commonest = std::ranges::max(log_priors_);
  for (float& prior : log_priors_) prior = kPriorPower * std::log(prior / commonest);
}

const FrameLabel& Objective::label(const Scene& scene, int row) const {
  return scene.labels[std::min(row * step_ + step_ / 2, count(scene.labels) - 1)];
}

void Objective::differentiate(const Scene& scene, MatrixView<const float> output,
                              MatrixView<float> gradient, Workspace& work) const {
  for (int t = 0; t < output.rows; ++t) {
    const FrameLabel& target = label(scene, t);
    const std::span<float> scores = gradient.row(t).first(score_columns());
    const std::span<float> details = gradient.row(t).subspan(score_columns());
    std::copy_n(output[t], output.cols, gradient[t]);
    kernels::accumulate(log_priors_, scores.data());  // a score is a posterior over a prior
    cross_entropy(scores, target.emission, kEmissionWeight);
    if (target.detail == FrameLabel::kNoDetail || detail_columns_ == 0) {
      std::ranges::fill(details, 0);
    } else {
      cross_entropy(details, target.detail, kDetailWeight);
    }
  }
  constexpr int kMostLoopStates = 3000;  // a larger loop would cost far more than the network
  if (any_words_.nodes() <= kMostLoopStates)
    add_mutual_information(scene, output.columns(0, score_columns()), gradient, work);
}

void Objective::add_mutual_information(const Scene& scene, MatrixView<const float> scores,
                                       MatrixView<float> gradient, Workspace& work) const {
  const std::vector<double>& transitions = inventory_->transitions.probabilities;
  const hmm::Graph transcript(join_transcript(*inventory_, scene.words, word_weight_).topology);
  if (!std::isfinite(work.recursions.posteriors(transcript, transitions, scores, work.right)))
    return;
  work.recursions.posteriors(any_words_, transitions, scores, work.any);
  for (int t = 0; t < scores.rows; ++t) {
    for (int id = 0; id < scores.cols; ++id) gradient[t][id] += work.any[t][id] - work.right[t][id];
  }
}

}  // namespace bakis
