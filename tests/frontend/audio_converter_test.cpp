#include "bakis/frontend/audio_converter.hpp"

#include <doctest/doctest.h>

#include <array>
#include <cmath>
#include <limits>
#include <numbers>

#include "bakis/frontend/audio_file.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/matrix.hpp"
#include "bakis/support/random.hpp"
#include "fixtures.hpp"

namespace bakis {
namespace {

constexpr std::array kCommonRates = {8000, 11025, 16000, 22050, 32000, 44100, 48000, 96000};

std::vector<float> second_of_sine(double hertz, int rate) {
  std::vector<float> samples(rate);
  for (int n = 0; n < rate; ++n) {
    samples[n] = static_cast<float>(std::sin(2 * std::numbers::pi * hertz * n / rate));
  }
  return samples;
}

/// The largest difference from `expected` times `gain`, away from the ends.
double largest_inner_error(const std::vector<float>& actual, const std::vector<float>& expected,
                           double gain = 1) {
  REQUIRE(actual.size() == expected.size());
  double largest = 0;
  for (int n = 200; n < count(actual) - 200; ++n) {
    largest = std::max(largest, std::abs(actual[n] - gain * expected[n]));
  }
  return largest;
}

/// Converts in random chunks of up to `longest` samples, or else in one.
std::vector<float> convert_in_chunks(AudioConverter& converter, std::span<const float> samples,
                                     int longest = 0) {
  Random random(longest);
  std::vector<float> output;
  while (true) {
    const int size =
        longest > 0 ? std::min(count(samples), random.below(longest + 1)) : count(samples);
    const bool last = samples.empty();
    const auto ready = last ? converter.finish() : converter.push(samples.first(size));
    output.insert(output.end(), ready.begin(), ready.end());
    if (last) return output;
    samples = samples.subspan(size);
  }
}

/// The signal on each channel at that channel's gain, over faint hiss that all channels share.
std::vector<float> spread_over_channels(const std::vector<float>& mono,
                                        const std::vector<float>& gains) {
  Random random(1);
  std::vector<float> interleaved;
  for (const float sample : mono) {
    const auto hiss = static_cast<float>(random.uniform(-1e-4, 1e-4));
    for (const float gain : gains) interleaved.push_back(gain * sample + hiss);
  }
  return interleaved;
}

TEST_CASE("resampling keeps speech frequencies in level and time, and removes what would alias") {
  for (const int rate : kCommonRates) {
    CAPTURE(rate);
    for (const double hertz : {300, 1700, 3300}) {
      CHECK(largest_inner_error(resample(second_of_sine(hertz, rate), rate, 8000),
                                second_of_sine(hertz, 8000)) < 0.03);
    }
    if (rate == 8000) continue;
    CHECK(largest_inner_error(resample(second_of_sine(4400, rate), rate, 8000),
                              std::vector<float>(8000)) < 1e-3);
  }
  CHECK(largest_inner_error(resample(second_of_sine(500, 8000), 8000, 16000),
                            second_of_sine(500, 16000)) < 0.01);
  CHECK(resample({}, 16000, 8000).empty());
  CHECK(resample({}, 44100, 8000).empty());
}

TEST_CASE("conversion does not depend on chunks, nor on the stream before") {
  const std::vector<float> speech = read_audio(test::spoken_digit(6), 8000);
  for (const int rate : kCommonRates) {
    for (const std::vector<float>& gains : {std::vector{1.F}, {1.F, -1.F}, {0.F, 1.F, -.5F}}) {
      CAPTURE(rate);
      const auto input = spread_over_channels(resample(speech, 8000, rate), gains);
      AudioConverter converter({rate, count(gains)}, 8000);
      const std::vector<float> whole = convert_in_chunks(converter, input);
      CHECK(std::abs(count(whole) - count(speech)) <= 1);
      for (const int longest : {3, 500, 20000}) {
        CHECK(convert_in_chunks(converter, input, longest) == whole);
      }
    }
  }
}

TEST_CASE("speech survives on either channel, on both, and in opposite phase") {
  const std::vector<float> speech = read_audio(test::spoken_digit(7), 8000);
  const auto error = [&](const std::vector<float>& gains, double expected_gain,
                         std::optional<int> channel = std::nullopt) {
    AudioConverter converter({8000, count(gains), channel}, 8000);
    return largest_inner_error(convert_in_chunks(converter, spread_over_channels(speech, gains)),
                               speech, expected_gain);
  };
  CHECK(error({1, 0}, 0.5) < 0.003);
  CHECK(error({0, 1}, 0.5) < 0.003);
  CHECK(error({1, 1}, 1) < 0.003);
  CHECK(error({1, -1}, 1) < 0.003);
  CHECK(error({1, -0.6F}, 0.8) < 0.003);
  CHECK(error({0, 1, -1, 0}, 0.5) < 0.003);
  CHECK(error({1, 0.25F}, 0.25, 1) < 0.003);
}

TEST_CASE("a live stream is held back by at most 25 ms") {
  for (const int rate : {16000, 22050, 32000, 44100, 48000, 96000}) {
    AudioConverter converter({rate, 2}, 8000);
    const std::vector<float> chunk(64);
    double held = 0;
    double longest = 0;
    for (int pushes = 0; pushes < 2000; ++pushes) {
      held += 32.0 / rate - count(converter.push(chunk)) / 8000.0;
      longest = std::max(longest, held);
    }
    CHECK_MESSAGE(longest < 0.025, rate);
  }
}

TEST_CASE("bad samples are refused, and do not reach the next stream") {
  using Limits = std::numeric_limits<float>;
  for (const AudioFormat& format : {AudioFormat{8000, 1}, {48000, 2}, {44100, 1}}) {
    for (const float bad : {Limits::quiet_NaN(), -Limits::infinity(), 1e30F}) {
      AudioConverter converter(format, 8000);
      std::vector<float> samples(9000);
      samples[4001] = bad;
      CHECK_THROWS_AS(convert_in_chunks(converter, samples, 100), Error);
      CHECK_NOTHROW(convert_in_chunks(converter, std::vector<float>(9000)));
    }
  }
}

TEST_CASE("formats outside the limits are refused") {
  for (const AudioFormat& format : {AudioFormat{0, 1},
                                    {3999, 1},
                                    {384001, 1},
                                    {8000, 0},
                                    {8000, 65},
                                    {8000, 2, 2},
                                    {8000, 2, -1}}) {
    CHECK_THROWS_AS(AudioConverter(format, 8000), Error);
  }
}

}  // namespace
}  // namespace bakis
