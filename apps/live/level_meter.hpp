#pragma once

#include <span>
#include <string_view>

#include "bakis/frontend/audio_converter.hpp"

namespace bakis::app {

/// Follows the input's level. On a terminal it draws a line with a meter, some text and any hint;
/// elsewhere it prints each hint once. The line goes away with the object.
class LevelMeter {
 public:
  explicit LevelMeter(const AudioFormat& format) : format_(format) {}
  ~LevelMeter();
  LevelMeter(const LevelMeter&) = delete;
  LevelMeter& operator=(const LevelMeter&) = delete;

  void hear(std::span<const float> interleaved);
  /// What is wrong with the input, if anything.
  std::string_view hint() const;

  /// Whether enough audio has passed since the last show().
  bool is_due() const;
  void show(std::string_view text);

 private:
  AudioFormat format_;
  double seconds_ = 0;
  double level_db_ = -120;
  double last_sound_ = 0;
  double clipping_until_ = 0;
  double next_showing_ = 0;
  bool told_of_silence_ = false;
  bool told_of_clipping_ = false;
};

}  // namespace bakis::app
