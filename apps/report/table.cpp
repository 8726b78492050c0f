#include "report/table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bakis/support/matrix.hpp"
#include "cli/console.hpp"
#include "plot/markup.hpp"

namespace bakis::app {

std::string padded(const std::string& text, int width, bool flush_left) {
  const std::string spaces(std::max(width - text_width(text), 0), ' ');
  return flush_left ? text + spaces : spaces + text;
}

std::string as_text(const Table& table) {
  std::vector<Table::Row> rows = table.rows;
  rows.insert(rows.begin(), table.header);
  std::vector<int> widths(table.header.size());
  for (Table::Row& row : rows) {
    for (int column = 0; column < count(row); ++column) {
      row[column] = printable(row[column]);
      widths[column] = std::max(widths[column], text_width(row[column]));
    }
  }
  std::string text;
  for (int first = 1, last = 1; first < count(widths); first = last) {
    int used = widths[0];
    while (last < count(widths) && (last == first || used + 2 + widths[last] <= kTextColumns))
      used += 2 + widths[last++];
    if (first > 1) text += '\n';
    for (const Table::Row& row : rows) {
      if (std::count(row.begin() + first, row.begin() + last, kBlank) == last - first) continue;
      text += padded(row[0], widths[0]);
      for (int column = first; column < last; ++column) {
        text += "  " + padded(row[column], widths[column], column < table.text_columns);
      }
      text += '\n';
    }
  }
  return text;
}

std::string as_html(const Table& table) {
  std::string html = "<div class=scroll><table>\n";
  const auto add_row = [&](const Table::Row& row, std::string_view tag) {
    html += "<tr>";
    for (int column = 0; column < count(row); ++column) {
      html += fmt::format("<{0}{1}>{2}</{0}>", tag,
                          column < table.text_columns ? " class=name" : "", escaped(row[column]));
    }
    html += "</tr>\n";
  };
  add_row(table.header, "th");
  for (const Table::Row& row : table.rows) add_row(row, "td");
  return html + "</table></div>\n";
}

}  // namespace bakis::app
