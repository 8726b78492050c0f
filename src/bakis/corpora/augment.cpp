#include "bakis/corpora/augment.hpp"

#include <bit>
#include <complex>
#include <numeric>

#include "bakis/frontend/fft.hpp"

namespace bakis {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

double mean_power(std::span<const float> x) {
  return std::transform_reduce(x.begin(), x.end(), x.begin(), 0.0F) / std::max(1.0, 1.0 * count(x));
}

float white(Random& random) { return static_cast<float>(random.uniform(-1, 1)); }

std::span<const float>::iterator loudest(std::span<const float> x) {
  return std::max_element(x.begin(), x.end(),
                          [](float a, float b) { return std::abs(a) < std::abs(b); });
}

/// Adds a two-pole resonance of the signal to itself.
void resonate(std::vector<float>& x, int sample_rate, Random& random) {
  const double radius = random.uniform(0.7, 0.98);
  const double hertz = 100 * std::pow(sample_rate / 220.0, random.uniform());
  const auto feedback = static_cast<float>(2 * radius * std::cos(kTurn * hertz / sample_rate));
  const auto damping = static_cast<float>(radius * radius);
  const auto gain = static_cast<float>(random.uniform(0.05, 1));
  float last = 0;
  float before = 0;
  for (float& sample : x) {
    before = std::exchange(last, sample + feedback * last - damping * before);
    sample += gain * last;
  }
}

void add_tones(std::vector<float>& x, int sample_rate, Random& random) {
  const bool hum = random.chance(0.5);
  const double pitch = hum ? 50 + 10 * random.below(2) : 150 * std::pow(20, random.uniform());
  const double strength = std::sqrt(mean_power(x)) * std::pow(10, random.uniform(0, 2.5));
  const int gate = hum || random.chance(0.5) ? count(x) : sample_rate / (1 + random.below(8));
  for (int harmonic = 1 + random.below(hum ? 8 : 2); harmonic > 0; --harmonic) {
    const std::complex<double> step = std::polar(1.0, kTurn * pitch * harmonic / sample_rate);
    std::complex<double> phase = std::polar(strength * random.uniform() / harmonic, 0.0);
    for (int n = 0; n < count(x); ++n, phase *= step) {
      if (n / gate % 2 == 0) x[n] += static_cast<float>(phase.imag());
    }
  }
}

/// Multiplies by an envelope with sudden onsets that die away: clicks, knocks and clatter.
void add_bursts(std::vector<float>& x, int sample_rate, Random& random) {
  const double rate = random.uniform(0.5, 6);
  for (int n = 0; n < count(x);
       n += 1 + static_cast<int>(random.uniform(0, 2) * sample_rate / rate)) {
    const auto decay =
        static_cast<float>(std::exp(-1 / (0.001 * std::pow(80, random.uniform()) * sample_rate)));
    auto gain = static_cast<float>(std::pow(10, random.uniform(0, 2)));
    for (; n < count(x) && gain > 0.1F; ++n, gain *= decay) x[n] *= 1 + gain;
  }
}

/// Multiplies by a slowly wandering envelope, as of breath, wind or traffic.
void add_swells(std::vector<float>& x, int sample_rate, Random& random) {
  const int span = static_cast<int>(sample_rate * random.uniform(0.08, 0.6));
  const double depth = random.uniform(0.2, 1.5);
  float gain = 1;
  for (int n = 0; n < count(x);) {
    const auto step =
        static_cast<float>(std::pow(std::pow(10, depth * random.uniform()) / gain, 1.0 / span));
    for (const int end = std::min(n + span, count(x)); n < end; ++n) x[n] *= gain *= step;
  }
}

}  // namespace

void add_noise(std::span<float> speech, std::span<const float> noise, double snr_db,
               Random& random) {
  if (noise.empty()) return;
  std::vector<float> looped;
  for (std::size_t from = random.below(count(noise)); looped.size() < speech.size(); from = 0) {
    const auto piece =
        noise.subspan(from, std::min(noise.size() - from, speech.size() - looped.size()));
    looped.insert(looped.end(), piece.begin(), piece.end());
  }
  const double power = mean_power(looped);
  if (power == 0) return;
  const auto gain =
      static_cast<float>(std::sqrt(mean_power(speech) / power) * std::pow(10, -snr_db / 20));
  for (std::size_t n = 0; n < speech.size(); ++n) speech[n] += gain * looped[n];
}

std::vector<float> synthetic_noise(int samples, int sample_rate, Random& random) {
  std::vector<float> noise(samples);
  const auto memory = static_cast<float>(random.chance(0.7) ? 1 - std::pow(0.01, random.uniform())
                                                            : random.uniform(-0.8, 0));
  float last = 0;
  for (float& sample : noise) sample = last = 0.001F * white(random) + memory * last;
  if (random.chance(0.25)) add_bursts(noise, sample_rate, random);
  if (random.chance(0.3)) add_swells(noise, sample_rate, random);
  for (int n = random.below(4); n > 0; --n) resonate(noise, sample_rate, random);
  if (random.chance(0.15)) add_tones(noise, sample_rate, random);
  return noise;
}

std::vector<float> synthetic_room(int sample_rate, Random& random) {
  const double decay_seconds = 0.1 * std::pow(8, random.uniform());  // to fall by 60 dB
  std::vector<float> response(static_cast<int>(0.6 * decay_seconds * sample_rate));
  const auto dullness = static_cast<float>(random.uniform(0, 0.7));
  float last = 0;
  for (int n = 1 + random.below(sample_rate / 150); n < count(response); ++n) {
    const float reflection = random.chance(0.01) ? 5 : 1;
    last = reflection * white(random) + dullness * last;
    response[n] = last * static_cast<float>(std::pow(0.001, n / (decay_seconds * sample_rate)));
  }
  const double direct_db = random.uniform(-4, 16);
  response[0] = static_cast<float>(std::sqrt(mean_power(response) * count(response)) *
                                   std::pow(10, direct_db / 20));
  return response;
}

std::vector<float> synthetic_microphone(int bands, double depth_db, Random& random) {
  std::vector<float> gains(bands, 1);
  for (int ripples = 1; ripples <= 5; ++ripples) {
    const double depth = depth_db * random.normal() / ripples;
    for (int band = 0; band < bands; ++band) {
      const double decibels = depth * std::cos(std::numbers::pi * ripples * (band + 0.5) / bands);
      gains[band] *= static_cast<float>(std::pow(10, decibels / 10));
    }
  }
  return gains;
}

void reverberate(std::span<float> samples, std::span<const float> response) {
  if (response.empty()) return;
  // Overlap-add, in blocks at least as long as the response.
  RealFft fft(static_cast<int>(std::bit_ceil(2 * response.size())));
  const auto transform = [&](std::span<const float> x) {
    std::fill(std::copy(x.begin(), x.end(), fft.samples().begin()), fft.samples().end(), 0);
    fft.forward();
  };
  transform(response);
  const std::vector<float> h(fft.spectrum().begin(), fft.spectrum().end());
  const auto gain = static_cast<float>(
      1 / (fft.size() * std::sqrt(mean_power(response) * count(response) + 1e-30)));

  std::vector<float> wet(samples.size() + fft.size());
  const std::size_t block = fft.size() - response.size() + 1;
  for (std::size_t first = 0; first < samples.size(); first += block) {
    transform(samples.subspan(first, std::min(block, samples.size() - first)));
    const std::span<float> x = fft.spectrum();
    for (std::size_t k = 0; k < x.size(); k += 2) {
      const float real = x[k] * h[k] - x[k + 1] * h[k + 1];
      x[k + 1] = x[k] * h[k + 1] + x[k + 1] * h[k];
      x[k] = real;
    }
    fft.inverse();
    for (int n = 0; n < fft.size(); ++n) wet[first + n] += gain * fft.samples()[n];
  }
  std::copy_n(wet.begin() + (loudest(response) - response.begin()), samples.size(),
              samples.begin());
}

void clip(std::span<float> samples, double share) {
  if (samples.empty()) return;
  const auto limit = static_cast<float>(share * std::abs(*loudest(samples)));
  for (float& sample : samples) sample = std::clamp(sample, -limit, limit);
}

}  // namespace bakis
