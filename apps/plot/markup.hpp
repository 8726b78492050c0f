#pragma once

#include <string>
#include <string_view>

namespace bakis::app {

/// Users' text as it must stand in HTML or SVG, between tags or in a quoted attribute.
std::string escaped(std::string_view text);

/// A URL that holds the bytes themselves.
std::string data_url(std::string_view media_type, std::string_view bytes);

/// About how many columns of a terminal the text takes.
int text_width(std::string_view text);

}  // namespace bakis::app
