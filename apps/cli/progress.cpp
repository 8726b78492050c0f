#include "cli/progress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "cli/console.hpp"

namespace bakis::app {
namespace {

constexpr std::chrono::milliseconds kProgressInterval(100);

}  // namespace

Progress::Progress(OffTerminal off_terminal)
    : off_terminal_(off_terminal), next_drawing_(Clock::now() + kProgressInterval) {}

Progress::~Progress() { show_status(""); }

void Progress::update(std::string_view stage, int done, int total) {
  if (!on_terminal()) {
    if (off_terminal_ == OffTerminal::stage_names && stage != stage_) print_note(stage);
    stage_ = stage;
    return;
  }
  if (Clock::now() < next_drawing_) return;
  next_drawing_ = Clock::now() + kProgressInterval;

  const std::string counts = fmt::format("{}/{}", done, total);
  const int room = std::max(0, terminal_columns() - static_cast<int>(counts.size()) - 3);
  const int cells = std::min(30, room / 2);
  show_status(fmt::format("{} {:.{}} {}",
                          bar(static_cast<double>(done) / std::max(1, total), cells),
                          printable(stage), room - cells, coloured(counts, Colour::dim)));
}

TrainingLog Progress::training_log() {
  return {print_note,
          [this](std::string_view stage, int done, int total) { update(stage, done, total); }};
}

std::string bar(double share, int cells) {
  const auto filled = std::lround(std::clamp(share, 0.0, 1.0) * cells);
  return coloured(fmt::format("{:━<{}}", "", filled), Colour::green) +
         coloured(fmt::format("{:─<{}}", "", cells - filled), Colour::dim);
}

}  // namespace bakis::app
