#include <fmt/core.h>

#include <sndfile.hh>

#include "bakis/frontend/audio_file.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/files.hpp"

namespace bakis {
namespace {

/// A file in memory for libsndfile to write to.
struct MemoryFile {
  std::string bytes;
  sf_count_t position = 0;

  static MemoryFile& of(void* self) { return *static_cast<MemoryFile*>(self); }
  static sf_count_t size(void* self) { return std::ssize(of(self).bytes); }
  static sf_count_t tell(void* self) { return of(self).position; }
  static sf_count_t seek(sf_count_t offset, int whence, void* self) {
    const sf_count_t origin = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? tell(self) : size(self);
    return of(self).position = origin + offset;
  }
  static sf_count_t write(const void* source, sf_count_t count, void* self) {
    MemoryFile& file = of(self);
    file.bytes.resize(std::max(size(self), file.position));
    file.bytes.replace(file.position, count, static_cast<const char*>(source), count);
    file.position += count;
    return count;
  }
};

}  // namespace

std::string encode_wav(std::span<const float> samples, int sample_rate) {
  MemoryFile memory;
  SF_VIRTUAL_IO io = {MemoryFile::size, MemoryFile::seek, nullptr, MemoryFile::write,
                      MemoryFile::tell};
  {
    SndfileHandle sound(io, &memory, SFM_WRITE, SF_FORMAT_WAV | SF_FORMAT_PCM_16, 1, sample_rate);
    if (sound.rawHandle() == nullptr) {
      throw Error(fmt::format("cannot write audio at {} Hz", sample_rate));
    }
    sound.command(SFC_SET_CLIPPING, nullptr, SF_TRUE);
    sound.write(samples.data(), std::ssize(samples));
  }
  return std::move(memory.bytes);
}

void write_wav(const std::filesystem::path& file, std::span<const float> samples, int sample_rate) {
  write_file(file, encode_wav(samples, sample_rate));
}

}  // namespace bakis
