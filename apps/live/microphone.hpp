#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bakis/frontend/audio_converter.hpp"
#include "cli/command.hpp"

namespace bakis::app {

struct MicrophoneArguments {
  std::string device;
  std::optional<int> sample_rate;
  std::optional<int> channel;  ///< from 1

  void declare(Command& command);
};

/// An input device, recording for as long as the object lives.
class Microphone {
 public:
  struct Chunk {
    std::span<const float> samples;  ///< whole frames, valid until the next read()
    bool after_gap = false;          ///< samples were lost just before these
  };

  /// Throws Error.
  explicit Microphone(const MicrophoneArguments& arguments);
  ~Microphone();
  Microphone(const Microphone&) = delete;
  Microphone& operator=(const Microphone&) = delete;

  const std::string& name() const { return name_; }
  const AudioFormat& format() const { return format_; }
  /// How much audio read() has returned.
  double seconds() const { return static_cast<double>(frames_read_) / format_.sample_rate; }

  /// The next 30 ms or so; no samples if none came within a tenth of a second. Throws Error once
  /// the device is unplugged or frozen.
  Chunk read();

 private:
  struct Capture;

  std::string name_;
  AudioFormat format_;
  std::shared_ptr<Capture> capture_;  // shared with PortAudio calls that may never return
  std::vector<float> samples_;
  std::int64_t frames_read_ = 0;
  int empty_reads_ = 0;
};

/// Makes the next Ctrl-C or SIGTERM set stop_requested(), and the one after it end the program.
void catch_stop_requests();
bool stop_requested();

}  // namespace bakis::app
