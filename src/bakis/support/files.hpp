#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace bakis {

/// The bytes of a file or pipe. Throws Error if it cannot be read or holds over `max_bytes`.
std::string read_file(const std::filesystem::path& file, std::size_t max_bytes);

/// Replaces the file whole or not at all, even on a crash or a full disk. Throws Error.
void write_file(const std::filesystem::path& file, std::string_view bytes);

/// Throws the Error that write_file() would give for a bad path, and changes nothing.
void check_writable(const std::filesystem::path& file);

/// An open file descriptor, closed with the object. It is negative if opening failed.
class Descriptor {
 public:
  explicit Descriptor(int descriptor) : descriptor_(descriptor) {}
  ~Descriptor();
  Descriptor(Descriptor&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  Descriptor& operator=(Descriptor&&) = delete;

  int get() const { return descriptor_; }

 private:
  int descriptor_;
};

/// Waits for, then holds, the lock on the folder of `file`, so that processes which read, change
/// and write a file there take turns.
Descriptor lock_folder_of(const std::filesystem::path& file);

}  // namespace bakis
