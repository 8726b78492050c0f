#include "fixtures.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace bakis::test {

namespace fs = std::filesystem;

fs::path corpora() {
  const char* folder = std::getenv("BAKIS_CORPORA");
  return folder != nullptr ? folder : "";
}

fs::path spoken_digit(int digit) {
  return fmt::format("/usr/share/asterisk/sounds/en_US_f_Allison/digits/{}.wav", digit);
}

TempFolder::TempFolder() {
  std::string pattern = fs::temp_directory_path() / "bakis-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  path_ = pattern;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path TempFolder::write(std::string_view name, std::string_view bytes) const {
  fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

std::string contents(const fs::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return bytes.str();
}

Outcome run(const std::string& command, const fs::path& folder) {
  const TempFolder work;
  work.write("script",
             fmt::format("PATH='{}':$PATH\ncd '{}' || exit 99\n{}\n",
                         fs::path(BAKIS_COMMAND).parent_path().string(), folder.string(), command));
  const std::string line =
      fmt::format("bash '{0}/script' </dev/null >'{0}/out' 2>'{0}/err'", work.path().string());
  const int status = std::system(line.c_str());
  return {WEXITSTATUS(status), contents(work / "out"), contents(work / "err")};
}

}  // namespace bakis::test
