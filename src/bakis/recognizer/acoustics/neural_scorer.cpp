#include "bakis/recognizer/acoustics/scorer.hpp"
#include "bakis/support/error.hpp"

namespace bakis {
namespace {

class NeuralStream final : public ScoreStream {
 public:
  explicit NeuralStream(const NeuralAcoustics& acoustics)
      : network_(acoustics.network), gain_(acoustics.input_gain) {}

  void push(MatrixView<const float> frames, bool last, Matrix<float>& scores) override {
    network_.push(frames, gain_, last, scores);
  }

 private:
  neural::NetworkStream network_;
  float gain_;
};

/// The network's outputs are the scores: the states' priors are folded into its last layer, and
/// a softmax would only add a constant to each row.
class NeuralScorer final : public Scorer {
 public:
  explicit NeuralScorer(const NeuralAcoustics& acoustics) : acoustics_(acoustics) {}

  int columns() const override { return acoustics_.network.back().shape.columns(); }
  int step() const override { return neural::time_stride(acoustics_.network); }
  int lookahead() const override { return neural::lookahead(acoustics_.network); }
  std::unique_ptr<ScoreStream> open() const override {
    return std::make_unique<NeuralStream>(acoustics_);
  }

 private:
  const NeuralAcoustics& acoustics_;
};

}  // namespace

std::unique_ptr<Scorer> make_scorer(const NeuralAcoustics& acoustics, int feature_columns) {
  neural::validate(acoustics.network, feature_columns);
  const auto moderate = [](const neural::QuantizedLayer& layer) {
    return all_moderate(layer.affine.values());
  };
  if (!std::ranges::all_of(acoustics.network, moderate) ||
      !all_moderate(std::span(&acoustics.input_gain, 1))) {
    throw Error("the network holds a number that is out of range");
  }
  return std::make_unique<NeuralScorer>(acoustics);
}

}  // namespace bakis
