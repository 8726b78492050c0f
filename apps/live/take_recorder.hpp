#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "bakis/training/enrolment.hpp"
#include "live/audio_history.hpp"
#include "live/level_meter.hpp"
#include "live/microphone.hpp"

namespace bakis::app {

/// Asks for takes at the microphone, which stays open for as long as the object lives.
class TakeRecorder {
 public:
  explicit TakeRecorder(const MicrophoneArguments& arguments);

  /// Prompts until it has a sound take, as mono at AudioHistory::kSampleRate. Throws Error on
  /// Ctrl-C, and after several bad takes in a row.
  std::vector<float> record(std::string_view prompt);

 private:
  /// Fills `take`, or says what was wrong.
  std::string_view attempt(std::vector<float>& take);

  Microphone microphone_;
  LevelMeter meter_;
  AudioHistory history_;
  AudioConverter converter_;
  TakeFinder finder_;
  double last_gap_ = -1;
};

}  // namespace bakis::app
