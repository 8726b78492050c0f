#include "bakis/hmm/emissions/diagonal_scorer.hpp"
#include "bakis/recognizer/acoustics/scorer.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/kernels/chains.hpp"

namespace bakis {
namespace {

class GaussianStream final : public ScoreStream {
 public:
  GaussianStream(const hmm::DiagonalScorer& mixtures, float garbage_cost)
      : mixtures_(mixtures), garbage_cost_(garbage_cost) {}

  void push(MatrixView<const float> frames, bool /*last*/, Matrix<float>& scores) override {
    if (frames.rows == 0) return;
    const MatrixView<float> added = scores.grow(frames.rows);
    mixtures_.score(frames, added, work_);
    kernels::fill_with_best(added, mixtures_.emissions(), kGarbageEmission, garbage_cost_);
  }

 private:
  const hmm::DiagonalScorer& mixtures_;
  float garbage_cost_;
  hmm::DiagonalScorer::Workspace work_;
};

class GaussianScorer final : public Scorer {
 public:
  explicit GaussianScorer(const GaussianAcoustics& acoustics)
      : mixtures_(acoustics.mixtures), garbage_cost_(acoustics.garbage_cost) {}

  int columns() const override { return mixtures_.columns(); }
  std::unique_ptr<ScoreStream> open() const override {
    return std::make_unique<GaussianStream>(mixtures_, garbage_cost_);
  }

 private:
  hmm::DiagonalScorer mixtures_;
  float garbage_cost_;
};

bool is_sound(const hmm::Mixture& mixture, int dimensions) {
  constexpr int kMostComponents = 1024;
  const auto positive = [](double value) { return value >= 1e-9; };
  return mixture.components() > 0 && mixture.components() <= kMostComponents &&
         mixture.means.rows() == mixture.components() &&
         mixture.covariances.rows() == mixture.components() && mixture.dimensions() == dimensions &&
         !mixture.full() && all_moderate(mixture.weights) && all_moderate(mixture.means.values()) &&
         all_moderate(mixture.covariances.values()) &&
         std::ranges::all_of(mixture.weights, positive) &&
         std::ranges::all_of(mixture.covariances.values(), positive);
}

}  // namespace

std::unique_ptr<Scorer> make_scorer(const GaussianAcoustics& acoustics, int feature_columns) {
  const auto fits = [&](const hmm::Mixture& mixture) { return is_sound(mixture, feature_columns); };
  if (count(acoustics.mixtures) <= kGarbageEmission ||
      !std::ranges::all_of(acoustics.mixtures, fits) ||
      !all_moderate(std::span(&acoustics.garbage_cost, 1))) {
    throw Error("the Gaussians do not fit the features");
  }
  return std::make_unique<GaussianScorer>(acoustics);
}

}  // namespace bakis
