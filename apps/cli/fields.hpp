#pragma once

#include <string>
#include <string_view>

namespace bakis::app {

// Users' words and paths, made safe for each output format.

/// In quotes. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);
/// With backslashes doubled, and control characters as printable() writes them.
std::string tsv_field(std::string_view text);
/// With underscores for spaces and control characters.
std::string ctm_field(std::string_view text);

}  // namespace bakis::app
