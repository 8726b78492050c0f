#include "plot/alignment_plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

#include "bakis/frontend/features.hpp"
#include "bakis/support/text.hpp"
#include "plot/svg.hpp"

namespace bakis::app {
namespace {

constexpr double kPixelsPerSecond = 300;
constexpr double kNarrowest = 800;
constexpr double kWidest = 16000;  // also the most columns in the spectrogram
constexpr double kLeftMargin = 72;
constexpr double kTierHeight = 26;
constexpr double kShownDecibels = 60;
constexpr float kNoPower = 1e-20F;

/// From dark for 0 to bright for 1.
void paint(double heat, std::uint8_t* pixel) {
  constexpr std::array<std::array<double, 3>, 5> kStops = {
      {{12, 10, 38}, {78, 24, 118}, {186, 58, 112}, {250, 140, 80}, {253, 246, 190}}};
  const double position = heat * (kStops.size() - 1);
  const int stop = std::min(static_cast<int>(position), count(kStops) - 2);
  for (int colour = 0; colour < 3; ++colour) {
    pixel[colour] = static_cast<std::uint8_t>(
        std::lerp(kStops[stop][colour], kStops[stop + 1][colour], position - stop));
  }
}

/// The power in each band of each frame. The features follow the level of the speech, which would
/// paint a silence as bright as a word, so each frame is scaled back to its own energy.
Matrix<float> band_powers(std::span<const float> samples, const FeatureOptions& options) {
  Matrix<float> frames = compute_features(samples, options).frames;
  const std::vector<float> window = hamming_window(options.window_samples());
  for (int t = 0; t < frames.rows(); ++t) {
    const int first = t * options.hop_samples() + (options.hop_samples() - count(window)) / 2;
    float energy = 0;
    for (int n = std::max(first, 1); n < std::min(first + count(window), count(samples)); ++n) {
      const float emphasized = window[n - first] * (samples[n] - samples[n - 1]);
      energy += emphasized * emphasized;
    }
    float total = 0;
    for (float& band : frames.row(t)) total += band = std::max(std::expm1(band), kNoPower);
    for (float& band : frames.row(t)) band = std::max(band / total * energy, kNoPower);
  }
  return frames;
}

/// A PNG picture with time across and the lowest band at the bottom.
std::string spectrogram_png(const Matrix<float>& frames) {
  const int columns = std::min(frames.rows(), static_cast<int>(kWidest));
  const int bands = frames.cols();
  const auto values = frames.values();
  const float loudest = std::max(*std::max_element(values.begin(), values.end()), 1e-9F);
  Matrix<std::uint8_t> pixels(bands, 3 * columns);
  for (std::ptrdiff_t column = 0; column < columns; ++column) {
    const float* frame = frames[static_cast<int>(column * frames.rows() / columns)];
    for (int band = 0; band < bands; ++band) {
      const double decibels = 10 * std::log10(frame[band] / loudest);
      paint(std::max(1 + decibels / kShownDecibels, 0.0), pixels[bands - 1 - band] + 3 * column);
    }
  }
  std::string png;
  const auto append = [](void* target, void* bytes, int size) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(bytes), size);
  };
  stbi_write_png_to_func(append, &png, columns, bands, 3, pixels[0], pixels.cols());
  return png;
}

void name_panel(Svg& svg, const Box& area, std::string_view name) {
  svg.text({20, (area.top + area.bottom) / 2}, name, {.colour = kInk, .upright = true});
}

void draw_spectrogram(Svg& svg, const Box& area, std::span<const float> samples, int sample_rate) {
  const FeatureOptions options{
      .kind = FeatureKind::log_mel, .sample_rate = sample_rate, .mel_bands = 48, .delta_order = 0};
  const Matrix<float> frames = band_powers(samples, options);
  if (frames.rows() == 0) return;
  svg.image(area, spectrogram_png(frames));
  const Scale y{-0.5, options.mel_bands - 0.5, area.bottom, area.top};
  for (const int hertz : {250, 500, 1000, 2000, 3000, 5000, 7000}) {
    const double at = y(mel_band_at(hertz, options));
    if (at > area.top) svg.text({area.left - 8, at}, std::to_string(hertz), {.anchor = "end"});
  }
  name_panel(svg, area, "frequency, Hz (mel scale)");
}

void draw_label(Svg& svg, const Interval& interval, const Scale& x, double top, bool is_word) {
  const double left = x(interval.start);
  const double right = std::max(x(interval.end) - 1, left);
  svg.rectangle({left, top, right, top + kTierHeight - 3}, is_word ? "#d9e7f7" : "#fce6c9");
  svg.text({(left + right) / 2, top + (kTierHeight - 3) / 2}, interval.label,
           {.size = is_word ? 14 : 11, .colour = kInk, .bold = is_word});
}

void draw_state_path(Svg& svg, const Box& area, const Scale& x,
                     std::span<const AlignedWord> words) {
  const auto position = [](const Interval& state) { return parse_number(state.label).value_or(0); };
  double last = 2;
  for (const AlignedWord& word : words) {
    for (const Interval& state : word.states) last = std::max(last, position(state));
  }
  const Scale y{0, last + 1, area.bottom, area.top};
  for (const double tick : round_ticks(0, last, std::min(4, static_cast<int>(last)))) {
    if (tick == 0 || tick > last) continue;
    svg.line({area.left, y(tick)}, {area.right, y(tick)}, kGridLine);
    svg.text({area.left - 8, y(tick)}, fmt::format("{:g}", tick), {.anchor = "end"});
  }
  for (const AlignedWord& word : words) {
    std::vector<Point> steps;
    for (const Interval& state : word.states) {
      steps.push_back({x(state.start), y(position(state))});
      steps.push_back({x(state.end), y(position(state))});
    }
    svg.line(steps, kBlue, 2);
  }
  name_panel(svg, area, "state in the word");
}

void draw_time_axis(Svg& svg, const Scale& x, double y) {
  svg.line({x.low_pixel, y}, {x.high_pixel, y}, kFaintInk);
  const int steps = static_cast<int>((x.high_pixel - x.low_pixel) / 60);
  for (const double tick : round_ticks(0, x.high, steps)) {
    if (tick > x.high) continue;
    svg.line({x(tick), y}, {x(tick), y + 4}, kFaintInk);
    svg.text({x(tick), y + 15}, fmt::format("{:g}", tick));
  }
  svg.text({(x.low_pixel + x.high_pixel) / 2, y + 35}, "time, s", {.colour = kInk});
}

}  // namespace

std::string alignment_plot(std::string_view title, std::span<const float> samples, int sample_rate,
                           std::span<const AlignedWord> words) {
  const double seconds = static_cast<double>(samples.size()) / sample_rate;
  const double right = kLeftMargin + std::clamp(seconds * kPixelsPerSecond, kNarrowest, kWidest);
  const Scale x{0, seconds, kLeftMargin, right};
  const bool has_phones = !words.empty() && !words[0].phones.empty();
  constexpr double kWordsTop = 46;
  const double tiers_bottom = kWordsTop + kTierHeight * (has_phones ? 2 : 1);
  const Box spectrum{kLeftMargin, tiers_bottom, right, tiers_bottom + 220};
  const Box path{kLeftMargin, spectrum.bottom, right, spectrum.bottom + 140};

  Svg svg(right + 20, path.bottom + 52, title);
  draw_spectrogram(svg, spectrum, samples, sample_rate);
  for (const AlignedWord& word : words) {
    draw_label(svg, word, x, kWordsTop, true);
    for (const Interval& phone : word.phones) {
      draw_label(svg, phone, x, kWordsTop + kTierHeight, false);
    }
    for (const double edge : {x(word.start), x(word.end)}) {
      svg.line({edge, spectrum.top}, {edge, spectrum.bottom}, "#fff", 1, true);
      svg.line({edge, path.top}, {edge, path.bottom}, "#c5ccd3");
    }
  }
  draw_state_path(svg, path, x, words);
  draw_time_axis(svg, x, path.bottom);
  return svg.finish();
}

}  // namespace bakis::app
