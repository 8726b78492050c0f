#include "bakis/corpora/manifest.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "bakis/corpora/entries.hpp"
#include "bakis/corpora/table.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/files.hpp"
#include "bakis/support/matrix.hpp"
#include "bakis/support/text.hpp"

namespace bakis {
namespace {

namespace fs = std::filesystem;

enum Column { kPath, kText, kSpeaker, kStart, kEnd, kColumnKinds };

/// The headings of each column; where a header has several, the earliest here is used.
constexpr std::array<std::string_view, kColumnKinds> kHeadings = {
    "path file filename file_name filepath file_path audio audio_path audio_filepath wav "
    "wav_filename",
    "text transcript transcription sentence words label", "speaker speaker_id client_id",
    "start start_time start_seconds begin", "end end_time end_seconds"};

constexpr int kNoColumn = -1;

struct Header {
  char delimiter = '\t';
  int fields = 0;
  std::array<int, kColumnKinds> columns{};
};

/// No fields if the line is not a row with this delimiter, as a title need not be.
std::vector<std::string> fields_if_row(std::string_view line, char delimiter) {
  try {
    std::vector<TableRow> rows = parse_table(line, delimiter, {});
    return rows.empty() ? std::vector<std::string>() : std::move(rows[0].fields);
  } catch (const Error&) {
    return {};
  }
}

Header header_of(const std::vector<std::string>& fields, char delimiter, const Place& place) {
  std::vector<std::string> headings;
  for (const std::string& field : fields) {
    std::string& heading = headings.emplace_back(join_words(split_words(field)));
    std::replace(heading.begin(), heading.end(), ' ', '_');
  }
  Header header{delimiter, count(headings), {}};
  header.columns.fill(kNoColumn);
  for (int kind = 0; kind < kColumnKinds; ++kind) {
    for (const std::string& name : split_words(kHeadings[kind])) {
      const auto found = std::find(headings.begin(), headings.end(), name);
      if (found == headings.end()) continue;
      if (std::count(found, headings.end(), name) > 1) {
        place.fail("two columns are headed " + in_quotes(name));
      }
      header.columns[kind] = static_cast<int>(found - headings.begin());
      break;
    }
  }
  return header;
}

/// Finds the header, under any title or comments, and leaves `text` and `place` on its line.
Header find_header(std::string_view& text, Place& place) {
  constexpr int kMostTitleLines = 20;
  LineReader lines(text, place.file);
  std::optional<Place> first;
  for (int tried = 0; tried <= kMostTitleLines; ++tried) {
    const auto line = lines.next();
    if (!line) break;
    if (!first) first = lines.place();
    const std::size_t start = text.rfind('\n', line->data() - text.data()) + 1;
    const std::string_view whole = text.substr(start, text.find('\n', start) - start);
    for (const char delimiter : {'\t', ',', ';', '|'}) {
      const Header header = header_of(fields_if_row(whole, delimiter), delimiter, lines.place());
      if (header.columns[kPath] == kNoColumn || header.columns[kText] == kNoColumn) continue;
      text.remove_prefix(start);
      place = lines.place();
      return header;
    }
  }
  if (!first) throw Error(fmt::format("{}: the manifest is empty", place.file));
  first->fail(
      "expected a header that names the columns 'path' and 'text', with tabs, commas or "
      "semicolons between them");
}

/// A row may lack unused fields at its end, or have empty ones to spare. Any other mismatch
/// could shift a speaker into the transcript.
void check_field_count(const TableRow& row, const Header& header, const Place& place) {
  int filled = count(row.fields);
  while (row.fields[filled - 1].empty()) --filled;
  const int needed = 1 + *std::max_element(header.columns.begin(), header.columns.end());
  if (count(row.fields) >= needed && filled <= header.fields) return;
  place.fail(fmt::format("the header has {} fields and this row has {}; {}", header.fields,
                         row.fields.size(),
                         filled > header.fields ? "put a field that holds the separator in quotes"
                                                : "an empty field still needs its separator"));
}

Utterance utterance_of(const TableRow& row, const Header& header, const fs::path& folder,
                       const Place& place) {
  check_field_count(row, header, place);
  const auto field = [&](Column kind) {
    const int column = header.columns[kind];
    return column == kNoColumn ? std::string_view() : std::string_view(row.fields[column]);
  };
  if (field(kPath).empty()) place.fail("the path is empty");
  Utterance utterance{std::string(field(kPath)), locate_audio(folder, field(kPath)),
                      compose_accents(field(kSpeaker)), split_phrase(field(kText)), place.str()};
  set_stretch(utterance, field(kStart), field(kEnd), place);
  return utterance;
}

}  // namespace

Corpus parse_manifest(std::string_view text, const fs::path& manifest) {
  const std::string name = manifest.string();
  Place place{name, 1};
  const Header header = find_header(text, place);
  const std::vector<TableRow> rows = parse_table(text, header.delimiter, place);
  const fs::path folder = manifest.parent_path();
  Corpus corpus;
  corpus.reserve(rows.size());
  for (const TableRow& row : rows) {
    const bool comment = row.fields[0].starts_with("# ") ||
                         (row.fields[0].starts_with('#') && row.fields.size() == 1);
    if (comment || row.fields == rows[0].fields) continue;  // joined manifests repeat the header
    corpus.push_back(utterance_of(row, header, folder, {name, row.line}));
  }
  return corpus;
}

void append_to_manifest(const fs::path& manifest, const Utterance& utterance) {
  const Descriptor lock = lock_folder_of(manifest);
  const std::string name = manifest.string();
  std::string bytes = is_present(manifest) ? read_file(manifest, kMaxTextBytes) : "";
  if (trim(bytes).empty()) {
    const std::array<std::string, 3> headings = {"path", "speaker", "text"};
    bytes = format_table_row(headings, normalize_word(name).ends_with(".csv") ? ',' : '\t');
  }
  const std::string text = clean_text(bytes, name);
  std::string_view rest = text;
  Place place{name, 1};
  const Header header = find_header(rest, place);

  std::vector<std::string> fields(header.fields);
  const auto set = [&](Column kind, std::string value) {
    if (header.columns[kind] != kNoColumn) fields[header.columns[kind]] = std::move(value);
  };
  const std::string path = fs::proximate(utterance.audio, fs::absolute(manifest).parent_path());
  set(kPath, path.starts_with('#') || path.starts_with(' ') ? "./" + path : path);
  set(kSpeaker, utterance.speaker);
  set(kText, join_words(utterance.words));
  if (!text.ends_with('\n')) bytes += '\n';
  bytes += format_table_row(fields, header.delimiter);
  clean_text(bytes, name);  // a row that is not UTF-8 would make every take unreadable
  write_file(manifest, bytes);
}

}  // namespace bakis
