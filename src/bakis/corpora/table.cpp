#include "bakis/corpora/table.hpp"

#include <csv.h>

#include <algorithm>
#include <memory>
#include <utility>

namespace bakis {
namespace {

struct RowCollector {
  std::vector<TableRow> rows;
  TableRow row;
  int line = 0;

  static void end_field(void* bytes, std::size_t size, void* self) {
    static_cast<RowCollector*>(self)->row.fields.emplace_back(
        trim({static_cast<const char*>(bytes), size}));
  }

  static void end_row(int /*terminator*/, void* self) {
    auto& collector = *static_cast<RowCollector*>(self);
    TableRow done = std::exchange(collector.row, {collector.line + 1, {}});
    const auto filled = [](const std::string& field) { return !field.empty(); };
    if (std::any_of(done.fields.begin(), done.fields.end(), filled)) {
      collector.rows.push_back(std::move(done));
    }
  }
};

}  // namespace

std::vector<TableRow> parse_table(std::string_view text, char delimiter, Place start) {
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
  csv_set_delim(&parser, delimiter);
  csv_set_blk_size(&parser, std::max<std::size_t>(text.size(), 1));

  // The parser counts no lines, so it is given one at a time.
  RowCollector collector{{}, {start.line, {}}, start.line};
  bool valid = true;
  for (; valid && !text.empty(); ++collector.line) {
    const std::size_t size = std::min(text.find('\n'), text.size() - 1) + 1;
    valid = csv_parse(&parser, text.data(), size, RowCollector::end_field, RowCollector::end_row,
                      &collector) == size;
    text.remove_prefix(size);
  }
  if (!valid ||
      csv_fini(&parser, RowCollector::end_field, RowCollector::end_row, &collector) != 0) {
    start.line = collector.row.line;
    start.fail(R"(a quote is misplaced or never closed; write a field with quotes as "a ""b"" c")");
  }
  return std::move(collector.rows);
}

std::string format_table_row(std::span<const std::string> fields, char delimiter) {
  const std::string special = {delimiter, '"', '\n', '\r'};
  std::string line;
  for (const std::string& field : fields) {
    if (field.find_first_of(special) == std::string::npos) {
      line += field;
    } else {
      std::string quoted(2 * field.size() + 2, '\0');
      quoted.resize(csv_write(quoted.data(), quoted.size(), field.data(), field.size()));
      line += quoted;
    }
    line += &field == &fields.back() ? '\n' : delimiter;
  }
  return line;
}

}  // namespace bakis
