#include "bakis/training/network/objective.hpp"

#include "bakis/recognizer/model/transcript.hpp"
#include "bakis/support/kernels/activation.hpp"
#include "bakis/training/tune.hpp"

namespace bakis {
namespace {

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
  for (float& prior : log_priors_)
    prior = static_cast<float>(TUNE(PRIOR, 0.5)) * std::log(prior / commonest);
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
    cross_entropy(scores, target.emission, static_cast<float>(TUNE(CE, 0.3)));
    if (target.detail == FrameLabel::kNoDetail || detail_columns_ == 0) {
      std::ranges::fill(details, 0);
    } else {
      cross_entropy(details, target.detail, static_cast<float>(TUNE(AUX, 0.8)));
    }
  }
  constexpr int kMostLoopStates = 3000;  // a larger loop would cost far more than the network
  if (TUNE(MMI, 1) > 0 && any_words_.nodes() <= kMostLoopStates)
    add_mutual_information(scene, output.columns(0, score_columns()), gradient, work);
}

void Objective::add_mutual_information(const Scene& scene, MatrixView<const float> scores,
                                       MatrixView<float> gradient, Workspace& work) const {
  const std::vector<double>& transitions = inventory_->transitions.probabilities;
  const hmm::Graph transcript(join_transcript(*inventory_, scene.words, word_weight_).topology);
  work.scores = Matrix<float>(scores);
  for (float& score : work.scores.values()) score *= static_cast<float>(TUNE(KAPPA, 1));
  if (!std::isfinite(work.recursions.posteriors(transcript, transitions, work.scores, work.right)))
    return;
  // Handicapping the right states asks for a margin, and keeps easy scenes instructive.
  if (TUNE(BOOST, 0) > 0) {
    for (int n = 0; n < count(work.scores.values()); ++n)
      work.scores.values()[n] -= static_cast<float>(TUNE(BOOST, 0)) * work.right.values()[n];
  }
  work.recursions.posteriors(any_words_, transitions, work.scores, work.any);
  const auto weight = static_cast<float>(TUNE(MMI, 1));
  for (int t = 0; t < scores.rows; ++t) {
    for (int id = 0; id < scores.cols; ++id)
      gradient[t][id] += weight * (work.any[t][id] - work.right[t][id]);
  }
}

}  // namespace bakis
