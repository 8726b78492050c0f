#pragma once

#include <string>
#include <vector>

namespace bakis::app {

inline constexpr int kTextColumns = 100;
/// Stands in a cell that has no figure.
inline constexpr const char* kBlank = "-";

/// Plain text in rows, for the terminal or a page. The first column holds names and the rest
/// numbers.
struct Table {
  using Row = std::vector<std::string>;

  Row header;
  std::vector<Row> rows = {};
  int text_columns = 1;  ///< how many are set flush left
};

/// Columns past kTextColumns go on in a block below. A block leaves out its blank rows.
std::string as_text(const Table& table);
std::string as_html(const Table& table);

/// `text` with spaces after it, or before it, up to `width` columns.
std::string padded(const std::string& text, int width, bool flush_left = true);

}  // namespace bakis::app
