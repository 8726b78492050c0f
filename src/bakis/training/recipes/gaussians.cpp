#include "bakis/training/recipes/gaussians.hpp"

namespace bakis {

FeatureOptions gaussian_features(int sample_rate) {
  return {.kind = FeatureKind::mel_cepstra,
          .sample_rate = sample_rate,
          .mel_bands = 24,
          .delta_order = 2,
          .floor_db = 45};
}

Gaussians::Gaussians(int emissions, int dimensions)
    : Gaussians(
          hmm::Mixtures(emissions, hmm::Mixture::single(std::vector<double>(dimensions, 0),
                                                        std::vector<double>(dimensions, 100)))) {}

Gaussians::Gaussians(hmm::Mixtures mixtures)
    : mixtures_(std::move(mixtures)), scorer_(mixtures_), frames_(mixtures_.size()) {}

void Gaussians::score(const Example& example, MatrixView<float> scores, Workspace& work) const {
  scorer_.score(example.frames, example.graph.emissions(), scores, work);
}

void Gaussians::accumulate(const Example& example, MatrixView<const float> occupancies,
                           Statistics& statistics, Workspace& work) const {
  scorer_.accumulate(example.frames, occupancies, example.graph.emissions(), statistics, work,
                     0.01F * example.weight);
}

void Gaussians::update(const Statistics& statistics) {
  hmm::update(mixtures_, statistics, rule);
  scorer_ = hmm::DiagonalScorer(mixtures_);
  std::ranges::transform(statistics.moments, frames_.begin(), &hmm::Moments::total);
}

void Gaussians::split(int emission, int components) {
  constexpr double kOffset = 0.5;  // wide, so that many components part in a pass or two
  hmm::split(mixtures_[emission], components, kOffset);
  scorer_ = hmm::DiagonalScorer(mixtures_);
}

bool Gaussians::grow(int most, double frames_per_component) {
  bool grown = false;
  for (int id = 0; id < count(mixtures_); ++id) {
    const int now = mixtures_[id].components();
    const int wanted =
        std::min({2 * now, most, static_cast<int>(frames_[id] / frames_per_component)});
    if (wanted <= now) continue;
    hmm::split(mixtures_[id], wanted);
    grown = true;
  }
  scorer_ = hmm::DiagonalScorer(mixtures_);
  return grown;
}

}  // namespace bakis
