#pragma once

#include <sndfile.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>

#include "bakis/support/matrix.hpp"

namespace bakis {

using SoundHandle = std::unique_ptr<SNDFILE, int (*)(SNDFILE*)>;

/// The bytes of a file or pipe, as libsndfile reads them. Left to itself, libsndfile makes a system
/// call for each field of a header, guesses formats from file names, and misreads several formats
/// from pipes. Errors give the cause alone.
class ByteSource {
 public:
  /// "-" is standard input.
  explicit ByteSource(const std::filesystem::path& file);
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;

  /// Has libsndfile open what lies from the position on; null if it cannot. A pipe is passed off
  /// as a very long file, with nothing in the parts that have not arrived.
  SoundHandle open_sound(SF_INFO& info);
  /// Whether libsndfile has looked for such a part.
  bool looked_ahead() const { return looked_ahead_; }

  bool is_pipe() const { return is_pipe_; }
  /// Turns a pipe into a temporary file of all its bytes, and goes back to the first.
  void spool();
  /// Lets a pipe forget its bytes once they are read. It cannot be spooled after this.
  void stream() { streaming_ = true; }

  std::int64_t position() const { return position_; }
  /// The length of a file; for a pipe, of what has arrived.
  std::int64_t size() const { return is_pipe_ ? window_end() : file_size_; }
  /// Bytes from the position on: at least `wanted`, unless the input ends sooner.
  std::string_view peek(std::int64_t wanted) { return bytes_at(position_, wanted); }
  /// The same from any offset of a file.
  std::string_view bytes_at(std::int64_t offset, std::int64_t wanted);
  /// Throws Error if a read has failed. libsndfile sees only the end of the input.
  void check() const;

 private:
  struct Descriptor {
    int number = -1;
    ~Descriptor();
  };

  std::int64_t window_end() const { return window_start_ + std::ssize(window_); }
  bool read_more();
  std::int64_t copy_to(char* destination, std::int64_t wanted);

  Descriptor descriptor_;
  bool is_pipe_ = false;
  bool streaming_ = false;
  bool looked_ahead_ = false;
  bool pipe_ended_ = false;
  int read_error_ = 0;
  std::int64_t file_size_ = 0;
  std::int64_t origin_ = 0;  // what libsndfile takes for the start
  std::int64_t position_ = 0;
  std::int64_t window_start_ = 0;
  Buffer<char> window_;
};

}  // namespace bakis
