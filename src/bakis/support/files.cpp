#include "bakis/support/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <random>
#include <system_error>

#include "bakis/support/error.hpp"

namespace bakis {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to(std::string_view action, const fs::path& file, int code = errno) {
  throw Error(fmt::format("{}: cannot {}: {}", file.string(), action,
                          std::generic_category().message(code)));
}

fs::path folder_of(const fs::path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

/// A device or pipe, such as /dev/stdout, is written to and never replaced.
bool is_stream(const fs::path& file) {
  std::error_code ignored;
  return fs::is_other(file, ignored);
}

/// The file that a symbolic link leads to, so that replacing it keeps the link.
fs::path link_target(const fs::path& file) {
  std::error_code missing;
  const fs::path target = fs::canonical(file, missing);
  return missing ? file : target;
}

bool write_all(const Descriptor& output, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(output.get(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(written);
  }
  return true;
}

}  // namespace

Descriptor::~Descriptor() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::string read_file(const fs::path& file, std::size_t max_bytes) {
  const Descriptor input(open(file.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status {};
  if (input.get() < 0 || fstat(input.get(), &status) != 0) fail_to("read", file);
  const auto check_size = [&](std::size_t size) {
    if (size <= max_bytes) return size;
    throw Error(fmt::format("{}: larger than the limit of {} bytes", file.string(), max_bytes));
  };
  std::string bytes;
  if (S_ISREG(status.st_mode)) bytes.reserve(check_size(status.st_size));
  std::array<char, 1U << 16U> block;
  for (;;) {
    const ssize_t got = read(input.get(), block.data(), block.size());
    if (got == 0) return bytes;
    if (got < 0 && errno == EINTR) continue;
    if (got < 0) fail_to("read", file);
    check_size(bytes.size() + got);
    bytes.append(block.data(), got);
  }
}

void check_writable(const fs::path& file) {
  std::error_code ignored;
  if (file.empty()) throw Error("the name of the file to write is empty");
  if (fs::is_directory(file, ignored)) fail_to("write", file, EISDIR);
  if (access(file.c_str(), W_OK) != 0 && errno != ENOENT) fail_to("write", file);
  if (!is_stream(file) && access(folder_of(link_target(file)).c_str(), W_OK | X_OK) != 0) {
    fail_to("write", file);
  }
}

void write_file(const fs::path& file, std::string_view bytes) {
  check_writable(file);
  if (is_stream(file)) {
    const Descriptor output(open(file.c_str(), O_WRONLY | O_CLOEXEC));
    if (output.get() < 0 || !write_all(output, bytes)) fail_to("write", file);
    return;
  }
  // The bytes reach the disk under another name first, and a rename is atomic.
  const fs::path target = link_target(file);
  const fs::path draft = folder_of(target) / fmt::format(".bakis-{:08x}", std::random_device()());
  const Descriptor output(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (output.get() < 0) fail_to("write", file);
  struct stat old {};
  if (stat(target.c_str(), &old) == 0) fchmod(output.get(), old.st_mode & 0777U);
  if (!write_all(output, bytes) || fsync(output.get()) != 0 ||
      rename(draft.c_str(), target.c_str()) != 0) {
    const int code = errno;
    unlink(draft.c_str());
    fail_to("write", file, code);
  }
}

Descriptor lock_folder_of(const fs::path& file) {
  Descriptor folder(open(folder_of(file).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (folder.get() < 0) fail_to("write", file);
  // Some network file systems have no locks; one writer alone is still safe there.
  while (flock(folder.get(), LOCK_EX) != 0 && errno == EINTR) {
  }
  return folder;
}

}  // namespace bakis
