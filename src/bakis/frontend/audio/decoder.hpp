#pragma once

#include <optional>
#include <span>

#include "bakis/frontend/audio/byte_source.hpp"
#include "bakis/frontend/audio_file.hpp"

namespace bakis {

/// libsndfile, with a check wherever it would lose audio without an error. Errors give the cause
/// alone.
class AudioDecoder {
 public:
  AudioDecoder(const std::filesystem::path& file, const std::optional<RawAudio>& raw);

  const std::filesystem::path& file() const { return file_; }
  int sample_rate() const { return info_.samplerate; }
  int channels() const { return info_.channels; }
  /// The next interleaved samples, valid until the next call; empty at the end.
  std::span<const float> read();

 private:
  int container() const { return info_.format & SF_FORMAT_TYPEMASK; }
  int encoding() const { return info_.format & SF_FORMAT_SUBMASK; }
  /// Whether the samples lie uncompressed in a WAV file, and so can be read as raw audio too.
  bool is_plain_wav() const;

  void open_by_header();
  void open_raw(int raw_encoding);
  void check_header();
  std::span<const float> decode_block();
  /// At the end that the header declares: throws if audio is missing, and says if there is more.
  bool continues();

  std::filesystem::path file_;
  ByteSource source_;
  SF_INFO info_{};
  SoundHandle sound_{nullptr, sf_close};
  float gain_ = 1;
  std::int64_t data_start_ = 0;
  std::int64_t promised_frames_ = 0;
  std::int64_t frames_read_ = 0;
  Buffer<std::int16_t> integers_;
  Buffer<float> samples_;
};

}  // namespace bakis
