#include <array>
#include <cmath>

#include "bakis/frontend/analyzer.hpp"
#include "bakis/support/kernels/lpc.hpp"
#include "bakis/support/kernels/spectrum.hpp"

namespace bakis {
namespace {

/// Window, autocorrelation, Levinson-Durbin, cepstra, lifter.
class LpcAnalyzer final : public Analyzer {
 public:
  explicit LpcAnalyzer(const FeatureOptions& options)
      : floor_(std::pow(10.0F, -options.floor_db / 10)),
        window_(hamming_window(options.window_samples())),
        phases_(options.hop_samples(), kMaxFrames + kVectorFloats),
        autocorrelation_(options.lpc_order + 1, kMaxFrames),
        predictor_(options.lpc_order + 1, kMaxFrames),
        cepstra_(options.cepstra + 1, kMaxFrames) {
    for (int m = 1; m <= options.cepstra; ++m) lifter_.push_back(lifter(m, options.cepstra));
  }

  void analyze(const float* samples, LevelTracker& tracker, MatrixView<float> frames,
               std::span<Loudness> loudness) override {
    const int lanes = round_up(frames.rows);
    const MatrixView<float> r = autocorrelation_.view().columns(0, lanes);
    const MatrixView<float> a = predictor_.view().columns(0, lanes);
    kernels::emphasize_into_phases(samples, (frames.rows - 1) * phases_.rows() + count(window_),
                                   phases_);
    kernels::autocorrelate(phases_, window_, r);

    std::array<float, kMaxFrames> energy{};
    for (int t = 0; t < frames.rows; ++t) {
      loudness[t] = tracker.update(r[0][t]);
      energy[t] = r[0][t] / tracker.level();
      r[0][t] += floor_ * tracker.level();  // white noise, which also keeps the recursion stable
    }
    for (int t = frames.rows; t < lanes; ++t) r[0][t] += 1;
    kernels::compress(std::span(energy).first(lanes), 1 / floor_);
    kernels::levinson_durbin(r, a);
    kernels::predictor_to_cepstra(a, cepstra_);

    const int cepstra = count(lifter_);
    for (int t = 0; t < frames.rows; ++t) {
      for (int m = 0; m < cepstra; ++m) frames[t][m] = lifter_[m] * cepstra_[m + 1][t];
      frames[t][cepstra] = energy[t];
    }
  }

 private:
  float floor_;
  std::vector<float> window_;
  std::vector<float> lifter_;
  Matrix<float> phases_;
  Matrix<float> autocorrelation_;
  Matrix<float> predictor_;
  Matrix<float> cepstra_;
};

}  // namespace

std::unique_ptr<Analyzer> make_lpc_analyzer(const FeatureOptions& options) {
  return std::make_unique<LpcAnalyzer>(options);
}

}  // namespace bakis
