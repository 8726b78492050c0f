#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

namespace bakis::app {

struct InputDevice {
  int number = 0;  ///< PortAudio's
  std::string name;
  int sample_rate = 0;
  int channels = 0;
  bool is_default = false;
};

/// Starts PortAudio, quietly, for the rest of the program. Throws Error.
std::vector<InputDevice> input_devices();

/// The device with this number, or with this in its name; the default one for "". Throws Error.
InputDevice find_device(const std::vector<InputDevice>& devices, const std::string& wanted);

/// PortAudio's calls never return once a sound server has frozen, so they run on a thread that can
/// be abandoned. `calls` must own all that it uses. Returns whether it ended in time, and passes on
/// what it throws.
bool finishes_within(std::chrono::milliseconds limit, std::function<void()> calls);

/// As finishes_within(), but throws Error if the sound system does not answer.
void call_sound_system(std::function<void()> calls);

}  // namespace bakis::app
