#include "bakis/frontend/audio/byte_source.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "bakis/support/error.hpp"

namespace bakis {
namespace {

constexpr std::int64_t kWindowBytes = 32 << 10;
constexpr std::int64_t kLongestPipeHeader = 16 << 20;
constexpr std::int64_t kLongestSpool = std::int64_t{4} << 30;

void check_spooling(bool worked) {
  if (!worked) throw Error(fmt::format("cannot keep a temporary copy: {}", std::strerror(errno)));
}

/// Waits for some bytes, even if the program at the other end left the pipe non-blocking.
ssize_t read_pipe(int descriptor, char* destination, std::size_t room) {
  while (true) {
    const ssize_t got = read(descriptor, destination, room);
    if (got >= 0 || (errno != EINTR && errno != EAGAIN)) return got;
    pollfd readable = {descriptor, POLLIN, 0};
    poll(&readable, 1, -1);
  }
}

}  // namespace

ByteSource::Descriptor::~Descriptor() {
  if (number >= 0) close(number);
}

ByteSource::ByteSource(const std::filesystem::path& file) {
  const bool is_stdin = file.native() == "-";
  descriptor_.number = is_stdin ? dup(STDIN_FILENO) : open(file.c_str(), O_RDONLY | O_CLOEXEC);
  struct stat status {};
  if (descriptor_.number < 0 || fstat(descriptor_.number, &status) != 0) {
    throw Error(std::strerror(errno));
  }
  if (S_ISDIR(status.st_mode)) throw Error("is a folder, not an audio file");
  is_pipe_ = is_stdin || !S_ISREG(status.st_mode);
  file_size_ = status.st_size;
}

SoundHandle ByteSource::open_sound(SF_INFO& info) {
  SF_VIRTUAL_IO io{};
  io.get_filelen = [](void* self) -> sf_count_t {
    const auto& source = *static_cast<ByteSource*>(self);
    if (!source.is_pipe_) return source.file_size_ - source.origin_;
    return source.streaming_ ? SF_COUNT_MAX / 2 : kLongestSpool;
  };
  io.tell = [](void* self) -> sf_count_t {
    const auto& source = *static_cast<ByteSource*>(self);
    return source.position_ - source.origin_;
  };
  // Only the MP3 decoder seeks from the end. Given that, it guesses the duration from the size and
  // stops there; refused, it decodes everything.
  io.seek = [](sf_count_t offset, int whence, void* self) -> sf_count_t {
    auto& source = *static_cast<ByteSource*>(self);
    const std::int64_t base = whence == SEEK_SET ? source.origin_ : source.position_;
    if (whence == SEEK_END || offset < source.origin_ - base || offset > SF_COUNT_MAX / 2 - base) {
      return -1;
    }
    source.position_ = base + offset;
    return source.position_ - source.origin_;
  };
  io.read = [](void* destination, sf_count_t wanted, void* self) -> sf_count_t {
    return static_cast<ByteSource*>(self)->copy_to(static_cast<char*>(destination), wanted);
  };
  origin_ = position_;
  SoundHandle sound(sf_open_virtual(&io, SFM_READ, &info, this), sf_close);
  check();
  return sound;
}

void ByteSource::spool() {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> copy(std::tmpfile(), std::fclose);
  check_spooling(copy != nullptr);
  do {
    check_spooling(std::fwrite(window_.data(), 1, window_.size(), copy.get()) == window_.size());
    window_start_ = window_end();
    window_.clear();
    if (window_start_ > kLongestSpool) throw Error("only PCM WAV or raw audio can pass 4 GiB");
  } while (read_more());
  check();
  check_spooling(std::fflush(copy.get()) == 0 && dup2(fileno(copy.get()), descriptor_.number) >= 0);
  is_pipe_ = false;
  file_size_ = window_start_;
  position_ = 0;
}

std::string_view ByteSource::bytes_at(std::int64_t offset, std::int64_t wanted) {
  const bool outside = offset < window_start_ || offset > window_end();
  if (outside && is_pipe_) {
    looked_ahead_ = true;
    return {};
  }
  if (outside) {
    window_.clear();
    window_start_ = offset;
  }
  while (window_end() - offset < wanted) {
    if (!is_pipe_ || streaming_) {
      window_.erase(window_.begin(), window_.begin() + (offset - window_start_));
      window_start_ = offset;
    }
    if (std::ssize(window_) > kLongestPipeHeader || !read_more()) break;
  }
  return std::string_view(window_.data(), window_.size()).substr(offset - window_start_);
}

bool ByteSource::read_more() {
  const std::int64_t end = window_end();
  if (is_pipe_ ? pipe_ended_ : end >= file_size_) return false;
  const std::int64_t kept = std::ssize(window_);
  const std::int64_t room = kWindowBytes - kept % kWindowBytes;
  window_.resize(kept + room);
  const ssize_t got = is_pipe_ ? read_pipe(descriptor_.number, &window_[kept], room)
                               : pread(descriptor_.number, &window_[kept], room, end);
  if (got < 0) read_error_ = errno;
  pipe_ended_ = got <= 0;
  window_.resize(kept + std::max<ssize_t>(got, 0));
  return got > 0;
}

std::int64_t ByteSource::copy_to(char* destination, std::int64_t wanted) {
  std::int64_t copied = 0;
  while (copied < wanted) {
    const auto piece =
        static_cast<std::int64_t>(peek(1).copy(destination + copied, wanted - copied));
    if (piece == 0) break;
    copied += piece;
    position_ += piece;
  }
  return copied;
}

void ByteSource::check() const {
  if (read_error_ != 0) throw Error(std::strerror(read_error_));
}

}  // namespace bakis
