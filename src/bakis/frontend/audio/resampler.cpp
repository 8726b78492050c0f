#include "bakis/frontend/audio/resampler.hpp"

#include <fmt/core.h>
#include <soxr.h>

#include "bakis/support/error.hpp"

namespace bakis {
namespace {

void check_soxr(soxr_error_t error) {
  if (error != nullptr) throw Error(fmt::format("cannot resample: {}", error));
}

soxr_t make_soxr(double from_rate, double to_rate) {
  soxr_quality_spec_t quality = soxr_quality_spec(SOXR_MQ, 0);
  if (to_rate < from_rate) {  // the Decimator's band, as shares of half the output rate
    quality.passband_end = 0.86;
    quality.stopband_begin = 1.09;
  }
  // soxr holds samples back until it can fill a transform, so small ones keep the delay short.
  soxr_runtime_spec_t runtime = soxr_runtime_spec(1);
  runtime.log2_min_dft_size = 8;
  runtime.log2_large_dft_size = 8;
  soxr_error_t error = nullptr;
  soxr_t engine = soxr_create(from_rate, to_rate, 1, &error, nullptr, &quality, &runtime);
  check_soxr(error);
  return engine;
}

}  // namespace

void Resampler::Deleter::operator()(soxr* engine) const { soxr_delete(engine); }

Resampler::Resampler(double from_rate, double to_rate) : from_rate_(from_rate), to_rate_(to_rate) {
  constexpr int kLargestFactor = 12;
  for (int factor = 2; factor <= kLargestFactor; ++factor) {
    if (from_rate == factor * to_rate) decimator_.emplace(factor);
  }
}

void Resampler::push(std::span<const float> samples, Buffer<float>& output) {
  // Both engines copy all that they are given, so short pieces keep their queues in the cache.
  constexpr std::size_t kPiece = 2048;
  for (std::size_t first = 0; first < samples.size(); first += kPiece) {
    const auto piece = samples.subspan(first, std::min(kPiece, samples.size() - first));
    if (!decimator_ && !engine_) engine_.reset(make_soxr(from_rate_, to_rate_));
    decimator_ ? decimator_->push(piece, output) : process(piece, output);
  }
}

void Resampler::finish(Buffer<float>& output) {
  if (decimator_) decimator_->finish(output);
  if (engine_) process({}, output);
  engine_.reset();
}

void Resampler::process(std::span<const float> samples, Buffer<float>& output) {
  const double due =
      soxr_delay(engine_.get()) + static_cast<double>(samples.size()) * to_rate_ / from_rate_;
  const std::size_t room = static_cast<std::size_t>(due) + 2;
  const std::size_t used = output.size();
  output.resize(used + room);
  std::size_t made = 0;
  check_soxr(soxr_process(engine_.get(), samples.data(), samples.size(), nullptr,
                          output.data() + used, room, &made));
  output.resize(used + made);
}

}  // namespace bakis
