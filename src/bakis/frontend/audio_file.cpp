#include "bakis/frontend/audio_file.hpp"

#include <fmt/core.h>

#include "bakis/frontend/audio/decoder.hpp"
#include "bakis/support/error.hpp"

namespace bakis {
namespace {

Error about_audio(const std::filesystem::path& file, const Error& cause) {
  return Error{fmt::format("{}: {}", file == "-" ? "standard input" : file.string(), cause.what())};
}

}  // namespace

struct AudioReader::State {
  State(const std::filesystem::path& file, const ReadOptions& options)
      : decoder(file, options.raw),
        format{decoder.sample_rate(), decoder.channels(), options.channel} {
    check_format(format);
  }

  AudioDecoder decoder;
  AudioFormat format;
};

AudioReader::AudioReader(const std::filesystem::path& file, const ReadOptions& options) {
  try {
    state_ = std::make_unique<State>(file, options);
  } catch (const Error& cause) {
    throw about_audio(file, cause);
  }
}

AudioReader::~AudioReader() = default;
AudioReader::AudioReader(AudioReader&&) noexcept = default;
AudioReader& AudioReader::operator=(AudioReader&&) noexcept = default;

const AudioFormat& AudioReader::format() const { return state_->format; }

std::span<const float> AudioReader::read() {
  try {
    return state_->decoder.read();
  } catch (const Error& cause) {
    throw about_audio(state_->decoder.file(), cause);
  }
}

std::vector<float> read_audio(const std::filesystem::path& file, int sample_rate) {
  AudioReader reader(file);
  AudioConverter converter(reader.format(), sample_rate);
  std::vector<float> samples;
  const auto keep = [&](std::span<const float> more) {
    samples.insert(samples.end(), more.begin(), more.end());
  };
  for (auto block = reader.read(); !block.empty(); block = reader.read()) {
    keep(converter.push(block));
  }
  keep(converter.finish());
  return samples;
}

}  // namespace bakis
