#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace bakis::test {

/// The folder that BAKIS_CORPORA names, or an empty path. Cases that read it belong in
/// TEST_SUITE("corpora").
std::filesystem::path corpora();

/// A real recording of one digit, 0 to 9, at 8 kHz (Debian's asterisk-core-sounds-en-wav).
std::filesystem::path spoken_digit(int digit);

/// A new folder that is removed with the object.
class TempFolder {
 public:
  TempFolder();
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }
  /// Writes a file, and any folders above it, and returns its path.
  std::filesystem::path write(std::string_view name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

std::string contents(const std::filesystem::path& file);

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs a bash command, in which `bakis` is the program just built.
Outcome run(const std::string& command, const std::filesystem::path& folder = ".");

}  // namespace bakis::test
