#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

#include "bakis/frontend/analyzer.hpp"
#include "bakis/frontend/fft.hpp"
#include "bakis/support/kernels/product.hpp"
#include "bakis/support/kernels/spectrum.hpp"

namespace bakis {
namespace {

constexpr double kLowestHertz = 60;
constexpr double kHighestShareOfNyquist = 0.95;  // resamplers differ above this

double to_mel(double hertz) { return 1127 * std::log1p(hertz / 700); }

/// Scales frequencies by `warp` over most of the range, then bends back to meet `top`.
double warped(double hertz, double warp, double top) {
  const double knee = 0.8 * top / std::max(warp, 1.0);
  if (hertz <= knee) return hertz * warp;
  return knee * warp + (hertz - knee) * (top - knee * warp) / (top - knee);
}

/// Triangular filters evenly spaced in mels: a row for each FFT bin, a column for each band.
Matrix<float> mel_filters(const FeatureOptions& options, int bins, const Coloring& coloring) {
  const double nyquist = options.sample_rate / 2.0;
  Matrix<float> filters(bins, round_up(options.mel_bands));
  for (int bin = 0; bin < bins; ++bin) {
    const double position =
        mel_band_at(warped(nyquist * bin / bins, coloring.warp, nyquist), options);
    const int below = static_cast<int>(std::floor(position));
    for (int band = std::max(below, 0); band <= below + 1 && band < options.mel_bands; ++band) {
      const float gain = coloring.band_gains.empty() ? 1 : coloring.band_gains[band];
      filters[bin][band] = gain * static_cast<float>(1 - std::abs(position - band));
    }
  }
  return filters;
}

/// The liftered cosine transform from log bands to cepstra 1 and up.
Matrix<float> cosine_transform(int bands, int cepstra) {
  Matrix<float> transform(bands, round_up(cepstra));
  for (int band = 0; band < bands; ++band) {
    for (int m = 1; m <= cepstra; ++m) {
      const double cosine = std::cos(std::numbers::pi * m * (band + 0.5) / bands);
      transform[band][m - 1] = lifter(m, cepstra) * static_cast<float>(cosine / bands);
    }
  }
  return transform;
}

/// Window, power spectrum, mel filters, logarithm and, for cepstra, a cosine transform.
class MelAnalyzer final : public Analyzer {
 public:
  MelAnalyzer(const FeatureOptions& options, const Coloring& coloring)
      : options_(options),
        floor_(std::pow(10.0F, -options.floor_db / 10)),
        window_(hamming_window(options.window_samples())),
        fft_(static_cast<int>(std::bit_ceil(window_.size()))),
        filters_(mel_filters(options, fft_.size() / 2, coloring)),
        power_(kGroup, filters_.rows()),
        bands_(kGroup, filters_.cols()) {
    window_.resize(round_up(count(window_)));
    if (options.kind == FeatureKind::mel_cepstra) {
      cosines_ = cosine_transform(options.mel_bands, options.cepstra);
      cepstra_.reshape(kGroup, cosines_.cols());
    }
  }

  void analyze(const float* samples, LevelTracker& tracker, MatrixView<float> frames,
               std::span<Loudness> loudness) override {
    for (int first = 0; first < frames.rows; first += kGroup) {
      const int rows = std::min(kGroup, frames.rows - first);
      for (int t = 0; t < rows; ++t, samples += options_.hop_samples()) {
        kernels::emphasize_and_window(samples, window_, fft_.samples().data());
        fft_.forward();
        kernels::power_spectrum(fft_.spectrum().data(), power_.row(t));
      }
      kernels::multiply(power_, filters_, nullptr, bands_.view().slice(0, rows));
      compress(tracker, frames.slice(first, rows), loudness.subspan(first));
    }
  }

 private:
  static constexpr int kGroup = 12;

  void compress(LevelTracker& tracker, MatrixView<float> frames, std::span<Loudness> loudness) {
    const bool cepstral = options_.kind == FeatureKind::mel_cepstra;
    const auto bands = static_cast<float>(options_.mel_bands);
    for (int t = 0; t < frames.rows; ++t) {
      const float energy = std::reduce(bands_[t], bands_[t + 1]);
      loudness[t] = tracker.update(energy);
      const float gain = 1 / (floor_ * tracker.level());
      kernels::compress(bands_.row(t), gain * bands);
      if (cepstral) {
        frames[t][options_.cepstra] = std::log1p(gain * energy);
      } else {
        std::copy_n(bands_[t], options_.mel_bands, frames[t]);
      }
    }
    if (!cepstral) return;
    kernels::multiply(bands_, cosines_, nullptr, cepstra_.view().slice(0, frames.rows));
    for (int t = 0; t < frames.rows; ++t) std::copy_n(cepstra_[t], options_.cepstra, frames[t]);
  }

  FeatureOptions options_;
  float floor_;
  std::vector<float> window_;
  RealFft fft_;
  Matrix<float> filters_;
  Matrix<float> cosines_;
  Matrix<float> power_;
  Matrix<float> bands_;
  Matrix<float> cepstra_;
};

}  // namespace

double mel_band_at(double hertz, const FeatureOptions& options) {
  const double lowest = to_mel(kLowestHertz);
  const double highest = to_mel(kHighestShareOfNyquist * (options.sample_rate / 2.0));
  const double spacing = (highest - lowest) / (options.mel_bands + 1);
  return (to_mel(hertz) - lowest) / spacing - 1;
}

std::unique_ptr<Analyzer> make_mel_analyzer(const FeatureOptions& options,
                                            const Coloring& coloring) {
  return std::make_unique<MelAnalyzer>(options, coloring);
}

}  // namespace bakis
