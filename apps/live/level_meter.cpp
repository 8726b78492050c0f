#include "live/level_meter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "cli/console.hpp"
#include "cli/progress.hpp"

namespace bakis::app {
namespace {

constexpr std::string_view kSilentHint = "no sound: is the microphone muted?";
constexpr std::string_view kClippingHint = "too loud: lower the gain";

/// The end of `text`, in at most `columns`. No character is wider than it has bytes.
std::string text_tail(const std::string& text, int columns) {
  if (std::ssize(text) <= columns) return text;
  if (columns < 2) return "";
  std::size_t first = text.size() - columns + 1;
  while ((text[first] & 0xC0) == 0x80) ++first;  // the middle of a character
  return "…" + text.substr(first);
}

}  // namespace

LevelMeter::~LevelMeter() { show_status(""); }

void LevelMeter::hear(std::span<const float> interleaved) {
  constexpr double kSilentDb = -85;  // a bit or two of 16: less than any live microphone's hiss
  constexpr double kFallDbPerSecond = 60;
  constexpr double kClippedShare = 0.01;
  constexpr double kClippingHintSeconds = 1.5;
  if (interleaved.empty()) return;

  // The level is half the swing, so that a constant offset does not count as sound.
  float lowest = 1;
  float highest = -1;
  int clipped = 0;
  const int step = format_.channel ? format_.channels : 1;
  for (std::size_t i = format_.channel.value_or(0); i < interleaved.size(); i += step) {
    lowest = std::min(lowest, interleaved[i]);
    highest = std::max(highest, interleaved[i]);
    clipped += std::abs(interleaved[i]) > 0.99F ? step : 0;
  }
  const auto samples = static_cast<double>(interleaved.size());
  const double duration = samples / format_.channels / format_.sample_rate;
  const double peak_db = 20 * std::log10(std::max(1e-6, (highest - lowest) / 2.0));
  seconds_ += duration;
  level_db_ = std::max(peak_db, level_db_ - kFallDbPerSecond * duration);
  if (peak_db > kSilentDb) last_sound_ = seconds_;
  if (clipped > kClippedShare * samples) clipping_until_ = seconds_ + kClippingHintSeconds;
}

std::string_view LevelMeter::hint() const {
  constexpr double kSilentSeconds = 2;
  if (seconds_ < clipping_until_) return kClippingHint;
  return seconds_ - last_sound_ > kSilentSeconds ? kSilentHint : "";
}

bool LevelMeter::is_due() const { return seconds_ >= next_showing_; }

void LevelMeter::show(std::string_view text) {
  constexpr double kShowingSeconds = 0.05;
  constexpr double kScaleDb = 66;
  next_showing_ = seconds_ + kShowingSeconds;
  const std::string_view advice = hint();
  if (!on_terminal()) {
    bool& told = advice == kSilentHint ? told_of_silence_ : told_of_clipping_;
    if (!advice.empty() && !std::exchange(told, true)) print_error(advice);
    return;
  }
  const int columns = terminal_columns();
  const int cells = std::min(20, columns / 4);
  const int room = std::max(0, columns - cells - 4);
  const std::string words = text_tail(printable(text), room);
  show_status(fmt::format(
      "{} {}{}{}", bar(1 + level_db_ / kScaleDb, cells), words, words.empty() ? "" : "  ",
      coloured(advice.substr(0, std::max<std::ptrdiff_t>(0, room - std::ssize(words))),
               Colour::yellow)));
}

}  // namespace bakis::app
