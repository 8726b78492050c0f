#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bakis/frontend/audio_converter.hpp"

namespace bakis {

enum class RawEncoding { s16le, s32le, f32le, mulaw, alaw };

/// The layout of audio that has no header.
struct RawAudio {
  int sample_rate = 16000;
  int channels = 1;
  RawEncoding encoding = RawEncoding::s16le;
};

struct ReadOptions {
  std::optional<RawAudio> raw = std::nullopt;
  std::optional<int> channel = std::nullopt;  ///< goes into format()
};

/// Reads an audio file, or standard input for "-", a block at a time. PCM WAV and raw audio come
/// from a pipe as they arrive; other formats come once it has ended. Every Error names the file.
class AudioReader {
 public:
  explicit AudioReader(const std::filesystem::path& file, const ReadOptions& options = {});
  ~AudioReader();
  AudioReader(AudioReader&&) noexcept;
  AudioReader& operator=(AudioReader&&) noexcept;

  const AudioFormat& format() const;
  /// The next interleaved samples, valid until the next call; empty at the end. Throws Error if
  /// the file turns out not to be whole.
  std::span<const float> read();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A whole file as mono at `sample_rate`.
std::vector<float> read_audio(const std::filesystem::path& file, int sample_rate);

/// The bytes of a mono 16-bit WAV file.
std::string encode_wav(std::span<const float> samples, int sample_rate);

/// Writes mono 16-bit WAV, whole or not at all.
void write_wav(const std::filesystem::path& file, std::span<const float> samples, int sample_rate);

}  // namespace bakis
