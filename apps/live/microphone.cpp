#include "live/microphone.hpp"

#include <atomic>
#include <csignal>

#include "bakis/support/kernels/samples.hpp"
#include "live/capture_queue.hpp"
#include "live/portaudio_library.hpp"
#include "live/sound_system.hpp"

namespace bakis::app {
namespace {

// Waking up costs far more than recognition does, so the period sets the processor load.
constexpr double kPeriodSeconds = 0.03;
constexpr int kBacklogBlocks = 2000;  // about a minute

std::atomic<bool> stop_was_requested = false;

}  // namespace

void MicrophoneArguments::declare(Command& command) {
  command.option("--device", "D", device, "A number from 'bakis devices', or part of a name");
  command.option("--rate", "HZ", sample_rate, "Record at this rate, not the device's own")
      .range(kLowestSampleRate, kHighestSampleRate);
  command.option("--channel", "N", channel, "Use only this channel, from 1")
      .range(1, kMostChannels);
}

struct Microphone::Capture {
  explicit Capture(int channel_count) : channels(channel_count), queue(channels, kBacklogBlocks) {}

  static int on_samples(const void* input, void* /*output*/, unsigned long frames,
                        const PaStreamCallbackTimeInfo* /*time*/, PaStreamCallbackFlags flags,
                        void* self) {
    auto& capture = *static_cast<Capture*>(self);
    capture.queue.write({static_cast<const std::int16_t*>(input), frames * capture.channels},
                        (flags & paInputOverflow) != 0);
    return paContinue;
  }

  void start(const InputDevice& device, int sample_rate) {
    const auto check = [&](PaError error) {
      if (error == paNoError) return;
      if (stream != nullptr) PORTAUDIO(Pa_CloseStream)(stream);
      throw Error(fmt::format("cannot record from '{}': {}", device.name,
                              PORTAUDIO(Pa_GetErrorText)(error)));
    };
    // ALSA makes the latency four periods, and calls back once a period.
    const PaStreamParameters input = {device.number, channels, paInt16, 4 * kPeriodSeconds,
                                      nullptr};
    check(PORTAUDIO(Pa_OpenStream)(&stream, &input, nullptr, sample_rate,
                                   paFramesPerBufferUnspecified, paDitherOff, on_samples, this));
    check(PORTAUDIO(Pa_SetStreamFinishedCallback)(
        stream, [](void* self) { static_cast<Capture*>(self)->ended = true; }));
    check(PORTAUDIO(Pa_StartStream)(stream));
  }

  int channels;
  CaptureQueue queue;
  std::atomic<bool> ended = false;
  PaStream* stream = nullptr;
};

Microphone::Microphone(const MicrophoneArguments& arguments) {
  const InputDevice device = find_device(input_devices(), arguments.device);
  name_ = device.name;
  // A sound server claims dozens of channels, whatever the microphone behind it has.
  format_ = {arguments.sample_rate.value_or(device.sample_rate),
             std::min(device.channels, std::max(2, arguments.channel.value_or(0)))};
  if (arguments.channel) format_.channel = *arguments.channel - 1;
  check_format(format_);
  capture_ = std::make_shared<Capture>(format_.channels);
  call_sound_system(
      [capture = capture_, device, rate = format_.sample_rate] { capture->start(device, rate); });
}

Microphone::~Microphone() {
  finishes_within(std::chrono::milliseconds(200), [capture = capture_] {
    PORTAUDIO(Pa_CloseStream)(capture->stream);
  });
}

Microphone::Chunk Microphone::read() {
  // Waits are counted rather than timed, so that being suspended does not look like a freeze.
  constexpr int kMostEmptyReads = 20;
  CaptureQueue::Block block;
  if (!capture_->queue.read(block, std::chrono::milliseconds(100))) {
    if (capture_->ended) throw Error(fmt::format("the microphone '{}' was disconnected", name_));
    if (++empty_reads_ < kMostEmptyReads) return {};
    throw Error(fmt::format("the microphone '{}' has stopped sending sound", name_));
  }
  empty_reads_ = 0;
  frames_read_ += block.size / format_.channels;
  samples_.resize(block.size);
  kernels::samples_to_floats(std::span(block.samples).first(block.size), samples_.data());
  return {samples_, block.after_gap};
}

void catch_stop_requests() {
  struct sigaction action {};
  action.sa_handler = [](int /*signal*/) { stop_was_requested = true; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

bool stop_requested() { return stop_was_requested; }

}  // namespace bakis::app
