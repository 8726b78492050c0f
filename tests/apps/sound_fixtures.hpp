#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fixtures.hpp"

// Microphones without hardware, for running the real program through real PortAudio.

namespace bakis::test {

inline constexpr int kSpeechRate = 8000;

/// Real recordings joined at kSpeechRate: a digit for each numeral, and half a second of faint hiss
/// for each dot. # is the word "number".
std::vector<float> spoken(std::string_view script);

/// Asks until the answer is yes, for at most ten seconds.
bool eventually(const std::function<bool()>& condition);

/// One program, started as by run() but left running. It is killed with the object.
class Process {
 public:
  explicit Process(const std::string& command, const std::filesystem::path& folder = ".");
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  void signal(int number) const;
  std::string out() const { return contents(work_ / "out"); }
  std::string err() const { return contents(work_ / "err"); }
  /// The status is -1 if it does not end within ten seconds, and 128 + N after signal N.
  Outcome wait();

 private:
  TempFolder work_;
  pid_t id_ = 0;
};

/// A device that ALSA feeds from a file: sample-exact, and far faster than real time. Its own
/// format is stereo at `rate`, and after the samples it gives zeros for ever.
class FileMicrophone {
 public:
  explicit FileMicrophone(std::span<const float> speech, int rate = 48000);
  /// `command`, with this as its only sound device.
  std::string with(std::string_view command) const;
  /// The same audio as a WAV file.
  std::filesystem::path wav() const { return folder_ / "in.wav"; }

 private:
  TempFolder folder_;
};

/// A private PulseAudio server with one input, which runs in real time and is silent unless played
/// to.
class SoundServer {
 public:
  SoundServer();
  /// `command`, with this as its only sound device.
  std::string with(std::string_view command) const;

  /// Returns once a program is recording.
  void await_listener() const;
  /// Returns once the samples have been played.
  void play(std::span<const float> speech) const;
  void signal(int number) const { server_->signal(number); }

 private:
  TempFolder folder_;
  std::optional<Process> server_;
};

}  // namespace bakis::test
