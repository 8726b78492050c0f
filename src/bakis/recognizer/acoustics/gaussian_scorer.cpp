#include "bakis/hmm/emissions/diagonal_scorer.hpp"
#include "bakis/recognizer/acoustics/scorer.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/kernels/chains.hpp"

namespace bakis {
namespace {

class GaussianStream final : public ScoreStream {
 public:
  GaussianStream(const GaussianAcoustics& acoustics, const hmm::DiagonalScorer& mixtures)
      : embedding_(acoustics.embedding),
        mixtures_(mixtures),
        garbage_cost_(acoustics.garbage_cost) {}

  void push(MatrixView<const float> frames, bool last, Matrix<float>& scores) override {
    frames = embedding_.push(frames, last);
    if (frames.rows == 0) return;
    const MatrixView<float> added = scores.grow(frames.rows);
    mixtures_.score(frames, added, work_);
    for (int t = 0; t < added.rows; ++t) {
      // Garbage's own mixture takes over for sounds that are far from every state.
      const float own = added[t][kGarbageEmission];
      kernels::fill_with_best(added.slice(t, 1), mixtures_.emissions(), kGarbageEmission,
                              garbage_cost_);
      added[t][kGarbageEmission] = std::max(added[t][kGarbageEmission], own);
    }
  }

 private:
  EmbeddingStream embedding_;
  const hmm::DiagonalScorer& mixtures_;
  float garbage_cost_;
  hmm::DiagonalScorer::Workspace work_;
};

class GaussianScorer final : public Scorer {
 public:
  explicit GaussianScorer(const GaussianAcoustics& acoustics)
      : acoustics_(acoustics), mixtures_(acoustics.mixtures) {}

  int columns() const override { return mixtures_.columns(); }
  int lookahead() const override { return acoustics_.embedding.lookahead(); }
  std::unique_ptr<ScoreStream> open() const override {
    return std::make_unique<GaussianStream>(acoustics_, mixtures_);
  }

 private:
  const GaussianAcoustics& acoustics_;
  hmm::DiagonalScorer mixtures_;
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
  const int columns = acoustics.embedding.checked_columns(feature_columns);
  const auto fits = [&](const hmm::Mixture& mixture) {
    const int dimensions = acoustics.mixtures.front().dimensions();
    return dimensions > 0 && dimensions <= columns && is_sound(mixture, dimensions);
  };
  if (count(acoustics.mixtures) <= kGarbageEmission ||
      !std::ranges::all_of(acoustics.mixtures, fits) ||
      !all_moderate(std::span(&acoustics.garbage_cost, 1))) {
    throw Error("the Gaussians do not fit the features");
  }
  return std::make_unique<GaussianScorer>(acoustics);
}

}  // namespace bakis
