#include "bakis/frontend/features.hpp"

#include <doctest/doctest.h>

#include <Eigen/Cholesky>
#include <complex>
#include <numbers>

#include "errors.hpp"
#include "speech.hpp"

namespace bakis {
namespace {

const std::array<FeatureOptions, 4> kEachKindOfFeature = {
    {{.kind = FeatureKind::lpc_cepstra},
     {.kind = FeatureKind::lpc_cepstra, .sample_rate = 16000, .lpc_order = 16, .delta_order = 0},
     {.kind = FeatureKind::mel_cepstra, .mel_bands = 24, .delta_order = 2},
     {.kind = FeatureKind::log_mel}}};

/// Cepstrum m of the filter 1 / (1 - sum of a[k] z^-(k + 1)), from its log spectrum.
double all_pole_cepstrum(const Eigen::VectorXd& a, int m) {
  constexpr int kPoints = 1024;
  double sum = 0;
  for (int n = 0; n < kPoints; ++n) {
    const double angle = std::numbers::pi * (n + 0.5) / kPoints;
    const std::complex<double> delay = std::polar(1.0, -angle);
    std::complex<double> predicted = 0;
    for (auto k = a.size() - 1; k >= 0; --k) predicted = (predicted + a[k]) * delay;
    sum -= std::log(std::norm(1.0 - predicted)) * std::cos(m * angle);
  }
  return sum / kPoints;
}

double largest_change(const Matrix<float>& a, const Matrix<float>& b) {
  REQUIRE(a.rows() == b.rows());
  double largest = 0;
  for (int n = 0; n < count(a.values()); ++n) {
    const double change = std::abs(a.values()[n] - b.values()[n]);
    if (!(change <= largest)) largest = std::isnan(change) ? HUGE_VAL : change;
  }
  return largest;
}

TEST_CASE("LPC cepstra agree with a direct solve of the normal equations") {
  const FeatureOptions options{.delta_order = 0, .floor_db = 120};
  const test::Samples x = test::prompt("7");
  const Matrix<float> frames = compute_features(x, options).frames;
  const int length = options.window_samples();
  const int order = options.lpc_order;
  REQUIRE(frames.rows() > 50);
  for (int t = 2; t < frames.rows() - 2; t += 5) {
    const int first = t * options.hop_samples() - (length - options.hop_samples()) / 2;
    Eigen::VectorXd frame(length);
    for (int n = 0; n < length; ++n) {
      frame[n] = (x[first + n] - x[first + n - 1]) *
                 (0.54 - 0.46 * std::cos(2 * std::numbers::pi * n / (length - 1)));
    }
    Eigen::VectorXd r(order + 1);
    for (int k = 0; k <= order; ++k) r[k] = frame.head(length - k).dot(frame.tail(length - k));
    Eigen::MatrixXd toeplitz(order, order);
    for (int i = 0; i < order; ++i) {
      for (int j = 0; j < order; ++j) toeplitz(i, j) = r[std::abs(i - j)];
    }
    const Eigen::VectorXd a = toeplitz.llt().solve(r.tail(order));
    for (int m = 1; m <= options.cepstra; ++m) {
      CAPTURE(t);
      CHECK(std::abs(frames[t][m - 1] / lifter(m, options.cepstra) - all_pole_cepstrum(a, m)) <
            3e-3);
    }
  }
}

TEST_CASE("LPC recovers a known all-pole filter") {
  const Eigen::Vector4d a(1.2, -1.1, 0.6, -0.35);
  Random random(1);
  Eigen::Vector4d past = Eigen::Vector4d::Zero();
  test::Samples x = {0};
  while (count(x) < 10 * test::kRate) {
    past = Eigen::Vector4d(a.dot(past) + 0.01 * random.normal(), past[0], past[1], past[2]);
    x.push_back(x.back() + static_cast<float>(past[0]));  // pre-emphasis undoes this sum
  }
  const FeatureOptions options{.window_ms = 50, .lpc_order = 4, .delta_order = 0, .floor_db = 120};
  const Matrix<float> frames = compute_features(x, options).frames;
  for (int m = 1; m <= options.cepstra; ++m) {
    double mean = 0;
    for (int t = 0; t < frames.rows(); ++t) mean += 1.0 * frames[t][m - 1] / frames.rows();
    CHECK(std::abs(mean / lifter(m, options.cepstra) - all_pole_cepstrum(a, m)) < 0.02);
  }
}

TEST_CASE("deltas are least-squares slopes over five frames, with the ends held") {
  const FeatureOptions options = kEachKindOfFeature[2];
  const Matrix<float> frames = compute_features(test::prompt("6"), options).frames;
  const auto slope = [&](int t, int column) {
    double sum = 0;
    for (int k = -2; k <= 2; ++k)
      sum += k * 0.1 * frames[std::clamp(t + k, 0, frames.rows() - 1)][column];
    return doctest::Approx(sum).epsilon(1e-4);
  };
  const int energy = 3 * options.cepstra;
  for (int t = 0; t < frames.rows(); ++t) {
    CHECK(frames[t][options.cepstra + 3] == slope(t, 3));
    CHECK(frames[t][energy + 1] == slope(t, energy));
    if (t >= 2 && t < frames.rows() - 2) CHECK(frames[t][energy + 2] == slope(t, energy + 1));
  }
}

TEST_CASE("features do not depend on chunks, nor on the stream before") {
  const test::Samples speech = test::say("4 7");
  Random random(2);
  for (const FeatureOptions& options : kEachKindOfFeature) {
    const Features whole = compute_features(speech, options);
    FeatureExtractor extractor(options);
    for (const int longest : {1, 100, 5000}) {
      Features features;
      extractor.push(test::prompt("9"), features);
      longest == 1 ? extractor.reset() : extractor.finish(features);
      features = {};
      for (std::span<const float> rest = speech; !rest.empty();) {
        const int size = std::min(random.below(longest + 1), count(rest));
        extractor.push(rest.first(size), features);
        rest = rest.subspan(size);
      }
      extractor.finish(features);
      CHECK(features.frames == whole.frames);
      CHECK(std::ranges::equal(features.loudness, whole.loudness, {}, &Loudness::snr,
                               &Loudness::snr));
    }
  }
}

TEST_CASE("features are the same 30 dB quieter and with a constant offset") {
  const test::Samples speech = test::say("2 8");
  for (const FeatureOptions& options : kEachKindOfFeature) {
    const auto frames = [&](float gain, float offset) {
      return compute_features(test::scaled(speech, gain, offset), options).frames;
    };
    CHECK(largest_change(frames(1, 0), frames(0.0316F, 0)) < 0.02);
    CHECK(largest_change(frames(1, 0), frames(1, 0.2F)) < 0.02);
  }
}

TEST_CASE("digital silence gives zeros, and a frame for each 10 ms of any length") {
  for (const FeatureOptions& options : kEachKindOfFeature) {
    const int hop = options.hop_samples();
    for (const int length : {0, 1, hop / 2 - 1, hop / 2 + 1, hop, 3 * hop + 1, 100 * hop}) {
      const Features features = compute_features(test::Samples(length), options);
      CHECK(features.frames == Matrix<float>((length + hop / 2) / hop, options.columns()));
      CHECK(count(features.loudness) == features.frames.rows());
    }
    const Matrix<float> gapped = compute_features(test::splice("_300 1 _900 2"), options).frames;
    CHECK(std::ranges::all_of(gapped.values(), [](float x) { return std::abs(x) < 100; }));
  }
}

TEST_CASE("feature settings out of range are refused") {
  for (const FeatureOptions& options : std::vector<FeatureOptions>{{.sample_rate = 11025},
                                                                   {.window_ms = 0},
                                                                   {.lpc_order = 33},
                                                                   {.delta_order = 3},
                                                                   {.floor_db = NAN}}) {
    CHECK(test::error_from([&] { compute_features({}, options); }) ==
          "a feature setting is out of range");
  }
}

}  // namespace
}  // namespace bakis
