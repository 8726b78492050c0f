#include "live/sound_system.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <future>
#include <thread>

#include "bakis/support/error.hpp"
#include "cli/console.hpp"
#include "live/portaudio_library.hpp"

namespace bakis::app {
namespace {

std::vector<InputDevice> devices_matching(const std::vector<InputDevice>& devices,
                                          const std::string& wanted) {
  const bool is_number = wanted.find_first_not_of("0123456789") == std::string::npos;
  std::vector<InputDevice> matches;
  for (const InputDevice& device : devices) {
    if (wanted == device.name || wanted == std::to_string(device.number)) return {device};
    if (!is_number && strcasestr(device.name.c_str(), wanted.c_str()) != nullptr) {
      matches.push_back(device);
    }
  }
  return matches;
}

}  // namespace

bool finishes_within(std::chrono::milliseconds limit, std::function<void()> calls) {
  std::packaged_task<void()> task(std::move(calls));
  std::future<void> outcome = task.get_future();
  std::thread thread(std::move(task));
  if (outcome.wait_for(limit) != std::future_status::ready) {
    thread.detach();
    return false;
  }
  thread.join();
  outcome.get();
  return true;
}

void call_sound_system(std::function<void()> calls) {
  if (!finishes_within(std::chrono::milliseconds(2700), std::move(calls))) {
    throw Error("the sound system does not answer");
  }
}

std::vector<InputDevice> input_devices() {
  silence_libraries();
  call_sound_system([] {
    // PortAudio 19.6 fails an assertion when ALSA's configuration defines no device at all.
    const auto earlier = std::signal(SIGABRT, [](int /*signal*/) {
      print_error("no microphone found: PortAudio cannot use the ALSA configuration");
      std::_Exit(EXIT_FAILURE);
    });
    const PaError error = PORTAUDIO(Pa_Initialize)();
    std::signal(SIGABRT, earlier);
    if (error != paNoError) {
      throw Error(
          fmt::format("cannot start the sound system: {}", PORTAUDIO(Pa_GetErrorText)(error)));
    }
  });
  std::vector<InputDevice> devices;
  for (int number = 0; number < PORTAUDIO(Pa_GetDeviceCount)(); ++number) {
    const PaDeviceInfo& info = *PORTAUDIO(Pa_GetDeviceInfo)(number);
    if (info.maxInputChannels == 0) continue;
    devices.push_back({number, info.name, static_cast<int>(info.defaultSampleRate),
                       info.maxInputChannels, number == PORTAUDIO(Pa_GetDefaultInputDevice)()});
  }
  return devices;
}

InputDevice find_device(const std::vector<InputDevice>& devices, const std::string& wanted) {
  if (devices.empty()) throw Error("no microphone found");
  if (wanted.empty()) {
    const auto standard = std::find_if(devices.begin(), devices.end(),
                                       [](const InputDevice& device) { return device.is_default; });
    return standard != devices.end() ? *standard : devices.front();
  }
  const std::vector<InputDevice> matches = devices_matching(devices, wanted);
  if (matches.size() == 1) return matches.front();
  throw Error(fmt::format(
      "{} '{}' (see 'bakis devices')",
      matches.empty() ? "no input device matches" : "several input devices match", wanted));
}

}  // namespace bakis::app
