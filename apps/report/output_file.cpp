#include "report/output_file.hpp"

#include <fmt/core.h>

#include "bakis/support/error.hpp"
#include "bakis/support/files.hpp"

namespace bakis::app {

void check_output_file(const std::filesystem::path& file, std::string_view extension) {
  std::error_code not_regular;
  const bool holds_data = std::filesystem::file_size(file, not_regular) > 0 && !not_regular;
  if (holds_data && file.extension() != extension) {
    throw Error(fmt::format("{}: exists and does not end in {}, so it will not be replaced",
                            file.string(), extension));
  }
  check_writable(file);
}

}  // namespace bakis::app
