#include "bakis/frontend/audio_file.hpp"

#include <fmt/core.h>
#include <sndfile.hh>

#include "bakis/support/error.hpp"
#include "bakis/support/matrix.hpp"

namespace bakis {

struct AudioReader::State {
  std::string name;
  SndfileHandle sound;
  AudioFormat format;
  Buffer<float> samples;
};

AudioReader::AudioReader(const std::filesystem::path& file) : state_(std::make_unique<State>()) {
  state_->name = file;
  state_->sound = SndfileHandle(file.c_str());
  if (state_->sound.rawHandle() == nullptr) {
    throw Error(fmt::format("{}: {}", file.string(), sf_strerror(nullptr)));
  }
  state_->format = {state_->sound.samplerate(), state_->sound.channels()};
  state_->samples.resize(std::size_t{4096} * state_->format.channels);
}

AudioReader::~AudioReader() = default;
AudioReader::AudioReader(AudioReader&&) noexcept = default;
AudioReader& AudioReader::operator=(AudioReader&&) noexcept = default;

const AudioFormat& AudioReader::format() const { return state_->format; }

std::span<const float> AudioReader::read() {
  const sf_count_t got = state_->sound.read(state_->samples.data(), count(state_->samples));
  if (state_->sound.error() != 0) {
    throw Error(fmt::format("{}: {}", state_->name, state_->sound.strError()));
  }
  return std::span(state_->samples).first(got);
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
