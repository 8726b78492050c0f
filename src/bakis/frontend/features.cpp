#include "bakis/frontend/features.hpp"

#include <array>

#include "bakis/support/error.hpp"
#include "bakis/support/kernels/lpc.hpp"

namespace bakis {
namespace {

constexpr int kDeltaReach = 2;

/// The least-squares slope of each column over the five rows around each inner row.
void slopes(const Matrix<float>& rows, Matrix<float>& out) {
  out.reshape(rows.rows() - 2 * kDeltaReach, rows.cols());
  const std::ptrdiff_t step = rows.cols();
  const float* x = rows[kDeltaReach];
  for (float& slope : out.values()) {
    slope = 0.1F * (x[step] - x[-step]) + 0.2F * (x[2 * step] - x[-2 * step]);
    ++x;
  }
}

void repeat_last_row(Matrix<float>& rows, int times) {
  for (int n = 0; n < times; ++n) {
    const MatrixView<float> added = rows.grow(1);
    std::copy_n(added[-1], added.cols, added[0]);
  }
}

}  // namespace

void FeatureOptions::validate() const {
  const auto within = [](auto value, int low, int high) {
    return value >= static_cast<decltype(value)>(low) &&
           value <= static_cast<decltype(value)>(high);
  };
  if (!within(sample_rate, 4000, 48000) || sample_rate % kFramesPerSecond != 0 ||
      !within(window_ms, 15, 50) || window_samples() > kernels::kMaxLpcWindow ||
      !within(lpc_order, 1, 32) || !within(mel_bands, 1, 128) || !within(cepstra, 1, 64) ||
      !within(delta_order, 0, 2) || !within(floor_db, 10, 120)) {
    throw Error("a feature setting is out of range");
  }
}

FeatureExtractor::FeatureExtractor(const FeatureOptions& options, const Coloring& coloring)
    : options_(options) {
  options.validate();
  analyzer_ = options.kind == FeatureKind::lpc_cepstra ? make_lpc_analyzer(options)
                                                       : make_mel_analyzer(options, coloring);
  reset();
}

int FeatureExtractor::lookahead() const {
  return options_.kind == FeatureKind::log_mel ? 0 : kDeltaReach * options_.delta_order;
}

void FeatureExtractor::reset() {
  tracker_ = {};
  samples_.clear();
  statics_.reshape(0, options_.cepstra + 1);
}

void FeatureExtractor::push(std::span<const float> samples, Features& out) {
  const int hop = options_.hop_samples();
  const int window = options_.window_samples();
  out.frames.reshape(out.frames.rows(), options_.columns());
  if (samples.empty()) return;
  if (samples_.empty()) samples_.assign((window - hop) / 2 + 1, samples.front());

  const std::size_t capacity = (Analyzer::kMaxFrames - 1) * hop + window + 1;
  while (!samples.empty()) {
    const std::size_t held = samples_.size();
    const std::size_t taken = std::min(samples.size(), capacity - held);
    samples_.reserve(capacity + Analyzer::kSlack);
    samples_.resize(held + taken);
    std::copy_n(samples.data(), taken, samples_.data() + held);
    samples = samples.subspan(taken);
    analyze(out);
  }
}

void FeatureExtractor::finish(Features& out) {
  // Holding the last sample completes every frame whose middle lies inside the stream.
  if (!samples_.empty()) {
    const Buffer<float> held(options_.window_samples() / 2, samples_.back());
    push(held, out);
  }
  if (statics_.rows() > 0) {
    repeat_last_row(statics_, lookahead());
    add_deltas(out);
  }
  reset();
}

void FeatureExtractor::analyze(Features& out) {
  const int hop = options_.hop_samples();
  const int held = count(samples_);
  const int frames = (held - options_.window_samples() - 1 + hop) / hop;
  if (frames <= 0) return;

  const bool cepstral = options_.kind != FeatureKind::log_mel;
  const bool first = cepstral && statics_.rows() == 0;
  if (first) statics_.grow(lookahead());
  samples_.resize(held + Analyzer::kSlack, 0);
  out.loudness.resize(out.loudness.size() + frames);
  analyzer_->analyze(samples_.data(), tracker_, (cepstral ? statics_ : out.frames).grow(frames),
                     std::span(out.loudness).last(frames));
  samples_.resize(held);
  samples_.erase(samples_.begin(), samples_.begin() + std::ptrdiff_t{frames} * hop);

  for (int t = 0; first && t < lookahead(); ++t) {
    std::copy_n(statics_[lookahead()], statics_.cols(), statics_[t]);
  }
  if (cepstral) add_deltas(out);
}

void FeatureExtractor::add_deltas(Features& out) {
  const int ready = statics_.rows() - 2 * lookahead();
  if (ready <= 0) return;
  const int orders = options_.delta_order + 1;
  const std::array<Matrix<float>*, 3> sources = {&statics_, &deltas_, &accelerations_};
  const MatrixView<float> frames = out.frames.grow(ready);
  const int cepstra = options_.cepstra;
  for (int order = 0; order < orders; ++order) {
    if (order > 0) slopes(*sources[order - 1], *sources[order]);
    const MatrixView<float> source =
        sources[order]->view().slice(lookahead() - order * kDeltaReach, ready);
    for (int t = 0; t < ready; ++t) {
      for (int m = 0; m < cepstra; ++m) frames[t][order * cepstra + m] = source[t][m];
      frames[t][orders * cepstra + order] = source[t][cepstra];
    }
  }
  statics_.drop_front(ready);
}

Features compute_features(std::span<const float> samples, const FeatureOptions& options,
                          const Coloring& coloring) {
  Features features;
  FeatureExtractor extractor(options, coloring);
  extractor.push(samples, features);
  extractor.finish(features);
  return features;
}

}  // namespace bakis
