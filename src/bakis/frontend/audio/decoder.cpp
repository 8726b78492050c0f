#include "bakis/frontend/audio/decoder.hpp"

#include <fmt/core.h>

#include <array>

#include "bakis/frontend/audio/header_report.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/kernels/samples.hpp"

namespace bakis {
namespace {

/// 0 for a compressed encoding.
int bytes_per_sample(int encoding) {
  switch (encoding) {
    case SF_FORMAT_PCM_U8:
    case SF_FORMAT_ULAW:
    case SF_FORMAT_ALAW:
      return 1;
    case SF_FORMAT_PCM_16:
      return 2;
    case SF_FORMAT_PCM_24:
      return 3;
    case SF_FORMAT_PCM_32:
    case SF_FORMAT_FLOAT:
      return 4;
    case SF_FORMAT_DOUBLE:
      return 8;
    default:
      return 0;
  }
}

int sndfile_encoding(RawEncoding encoding) {
  constexpr std::array<int, 5> kEncodings = {SF_FORMAT_PCM_16, SF_FORMAT_PCM_32, SF_FORMAT_FLOAT,
                                             SF_FORMAT_ULAW, SF_FORMAT_ALAW};
  return kEncodings[static_cast<int>(encoding)];
}

/// The cause, and a command that reads the file all the same.
Error needs_ffmpeg(std::string_view cause, const std::filesystem::path& file) {
  std::string quoted;
  for (const char c : file.native()) quoted += c == '\'' ? R"('\'')" : std::string(1, c);
  return Error{fmt::format("{}; try: ffmpeg -v error -i '{}' -f wav - | bakis recognize -{}", cause,
                           quoted, file == "-" ? " (or, for audio with no header, --raw)" : "")};
}

Error cut_short() {
  return Error{"the audio is cut short: it ends before its header says it does"};
}

}  // namespace

AudioDecoder::AudioDecoder(const std::filesystem::path& file, const std::optional<RawAudio>& raw)
    : file_(file), source_(file) {
  if (source_.peek(1).empty()) {
    source_.check();
    throw Error("is empty");
  }
  if (raw) {
    check_format({raw->sample_rate, raw->channels});
    info_.samplerate = raw->sample_rate;
    info_.channels = raw->channels;
    open_raw(sndfile_encoding(raw->encoding));
  } else {
    open_by_header();
    check_format({sample_rate(), channels()});
    check_header();
  }
}

bool AudioDecoder::is_plain_wav() const {
  const bool wav = container() == SF_FORMAT_WAV || container() == SF_FORMAT_WAVEX ||
                   (container() == SF_FORMAT_RF64 && !source_.is_pipe());
  return wav && bytes_per_sample(encoding()) > 0 &&
         (info_.format & SF_FORMAT_ENDMASK) != SF_ENDIAN_BIG;
}

void AudioDecoder::open_by_header() {
  sound_ = source_.open_sound(info_);
  if (source_.is_pipe() && (sound_ ? !is_plain_wav() : source_.looked_ahead())) {
    sound_.reset();
    info_ = {};
    source_.spool();
    sound_ = source_.open_sound(info_);
  }
  // libsndfile keeps its reason in a global variable, which another thread may have overwritten.
  if (!sound_) throw needs_ffmpeg("is not audio, or is damaged or in an unsupported format", file_);
  source_.stream();
  data_start_ = source_.position();
}

void AudioDecoder::open_raw(int raw_encoding) {
  source_.stream();
  info_.format = SF_FORMAT_RAW | SF_ENDIAN_LITTLE | raw_encoding;
  sound_ = source_.open_sound(info_);
  if (!sound_) throw Error("cannot be read as raw audio");
}

void AudioDecoder::check_header() {
  const HeaderReport report(sound_.get());
  if (is_plain_wav() && container() != SF_FORMAT_RF64) {
    // Measured here, since libsndfile counts a leading ID3 tag as missing audio.
    const std::int64_t declared = report.declared_bytes().value_or(0);
    const bool fits =
        source_.is_pipe() || !report.is_cut_short() || declared <= source_.size() - data_start_ + 1;
    if (!fits) throw cut_short();
    if (declared > 0) promised_frames_ = info_.frames;
  } else if (report.is_cut_short() ||
             (container() == SF_FORMAT_OGG && info_.frames == SF_COUNT_MAX)) {
    throw cut_short();
  } else if (container() == SF_FORMAT_NIST) {
    if (sphere_frames(source_.bytes_at(0, data_start_)) > info_.frames) throw cut_short();
  } else if (info_.frames != SF_COUNT_MAX) {
    promised_frames_ = info_.frames;
  }
  if (report.is_chained()) throw needs_ffmpeg("holds more than one stream", file_);
  // arecord's S24_LE keeps 24 bits at the low end of four bytes.
  if (container() == SF_FORMAT_WAV && encoding() == SF_FORMAT_PCM_32 &&
      report.bits_per_sample() == 24) {
    gain_ = 256;
  }
}

std::span<const float> AudioDecoder::decode_block() {
  constexpr std::int64_t kBlockSamples = 7680;  // whole vectors of frames at 8 and 16 kHz
  std::int64_t frames = kBlockSamples / channels();
  // Asked for more than it has, libsndfile would swallow the bytes that follow.
  if (container() != SF_FORMAT_RAW) frames = std::min(frames, info_.frames - frames_read_);
  if (source_.is_pipe() &&
      frames > 0) {  // take what has arrived, rather than wait for a whole block
    const int frame_bytes = channels() * bytes_per_sample(encoding());
    frames = std::min(frames, std::ssize(source_.peek(frame_bytes)) / frame_bytes);
  }
  if (frames == 0) return {};
  samples_.resize(kBlockSamples);
  const bool is_16_bit = encoding() == SF_FORMAT_PCM_16;
  if (is_16_bit) integers_.resize(kBlockSamples);
  frames = is_16_bit ? sf_readf_short(sound_.get(), integers_.data(), frames)
                     : sf_readf_float(sound_.get(), samples_.data(), frames);
  source_.check();
  // The next read would clear this error.
  if (sf_error(sound_.get()) != SF_ERR_NO_ERROR) throw Error("the audio is damaged or cut short");
  frames_read_ += frames;

  const auto block = std::span(samples_).first(frames * channels());
  if (is_16_bit) {  // the commonest case, and libsndfile does not vectorise it
    kernels::samples_to_floats(std::span(integers_).first(block.size()), block.data());
  } else {
    for (float& sample : block) sample *= gain_;
    check_samples(block);
  }
  return block;
}

bool AudioDecoder::continues() {
  source_.check();
  if (frames_read_ < promised_frames_) throw cut_short();
  if (container() == SF_FORMAT_RAW) return false;

  constexpr std::int64_t kLongestPadding = 1024;
  const std::string_view rest = source_.peek(kLongestPadding);
  const bool padded = !rest.empty() && (source_.position() - data_start_) % 2 == 1;
  const bool has_chunks = container() != SF_FORMAT_OGG && container() != SF_FORMAT_MPEG;
  if (has_chunks && (begins_metadata(rest) || (padded && begins_metadata(rest.substr(1))))) {
    return false;
  }
  if (is_plain_wav()) {  // a recorder that is killed leaves a length of zero, or an old one
    open_raw(encoding());
    return true;
  }
  if (std::ssize(rest) < kLongestPadding) return false;
  throw needs_ffmpeg("holds more audio than its header says", file_);
}

std::span<const float> AudioDecoder::read() {
  std::span<const float> block = decode_block();
  if (block.empty() && continues()) block = decode_block();
  if (frames_read_ == 0) throw Error("holds no audio");
  return block;
}

}  // namespace bakis
