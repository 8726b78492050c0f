#include "bakis/support/files.hpp"

#include <doctest/doctest.h>
#include <sys/resource.h>

#include <csignal>

#include "errors.hpp"
#include "fixtures.hpp"

namespace bakis {
namespace {

TEST_CASE("reading names the file and the cause") {
  const test::TempFolder folder;
  const auto file = folder.write("five", "12345");
  CHECK(read_file(file, 5) == "12345");
  CHECK(test::error_from([&] { read_file(file, 4); }) ==
        file.string() + ": larger than the limit of 4 bytes");
  CHECK(test::error_from([&] { read_file(folder.path(), 4); }).ends_with("Is a directory"));
  CHECK_THROWS_AS(read_file(folder / "missing", 4), Error);
  CHECK_THROWS_AS(read_file("/dev/zero", 100'000), Error);
}

TEST_CASE("replacing a file keeps its links and permissions") {
  using std::filesystem::perms;
  const test::TempFolder folder;
  const auto file = folder.write("model", "old");
  std::filesystem::permissions(file, perms::owner_read | perms::owner_write);
  std::filesystem::create_symlink(file, folder / "link");
  write_file(folder / "link", "new");
  CHECK(test::contents(file) == "new");
  CHECK(std::filesystem::status(file).permissions() == (perms::owner_read | perms::owner_write));
}

TEST_CASE("a write that fails part of the way leaves the old file and nothing else") {
  const test::TempFolder folder;
  const auto file = folder.write("model", "old");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{100, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const std::string message = test::error_from([&] { write_file(file, std::string(1000, 'x')); });
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);

  CHECK(message.starts_with(file.string() + ": cannot write"));
  CHECK(test::contents(file) == "old");
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("a path that cannot be written is found beforehand") {
  const test::TempFolder folder;
  check_writable(folder / "new");
  CHECK(std::filesystem::is_empty(folder.path()));
  CHECK_THROWS_AS(check_writable(folder / "missing/new"), Error);
  CHECK_THROWS_AS(check_writable(folder.write("file", "") / "new"), Error);
  CHECK_THROWS_AS(check_writable(folder.path()), Error);
  CHECK_THROWS_AS(check_writable(""), Error);
}

}  // namespace
}  // namespace bakis
