#pragma once

#include <filesystem>
#include <string_view>

namespace bakis::app {

/// Throws Error, before any long work, if the file cannot be written. It also refuses to replace
/// a file without the `extension` of the output, as in "eval --report first.tsv second.tsv".
void check_output_file(const std::filesystem::path& file, std::string_view extension);

}  // namespace bakis::app
