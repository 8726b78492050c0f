#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bakis/support/text.hpp"

namespace bakis {

struct TableRow {
  int line = 0;  ///< where the row starts
  std::vector<std::string> fields;
};

/// The rows of delimited text that starts at `start`, with quotes as in RFC 4180 and fields
/// trimmed. Rows of empty fields are left out. Throws Error for a misplaced quote.
std::vector<TableRow> parse_table(std::string_view text, char delimiter, Place start);

/// One line, with its line end, that parse_table() reads back as `fields`.
std::string format_table_row(std::span<const std::string> fields, char delimiter);

}  // namespace bakis
