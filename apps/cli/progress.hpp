#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "bakis/training/train.hpp"

namespace bakis::app {

/// Shows how far a long job has come: a bar on a terminal, which goes away with the object.
/// Use it from one thread at a time.
class Progress {
 public:
  /// What a log file gets, where no bar can be drawn.
  enum class OffTerminal { nothing, stage_names };

  explicit Progress(OffTerminal off_terminal = OffTerminal::nothing);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void update(std::string_view stage, int done, int total);
  /// Reports to this object, and prints notes on stderr.
  TrainingLog training_log();

 private:
  using Clock = std::chrono::steady_clock;

  OffTerminal off_terminal_;
  std::string stage_;
  Clock::time_point next_drawing_;
};

/// A bar of `cells` columns, filled to a share from 0 to 1.
std::string bar(double share, int cells);

}  // namespace bakis::app
