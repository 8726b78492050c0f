#include "bakis/hmm/files/sequence_file.hpp"

#include <fmt/core.h>

#include <cmath>

#include "bakis/hmm/files/names.hpp"
#include "bakis/support/files.hpp"
#include "bakis/support/text.hpp"

namespace bakis::hmm {
namespace {

/// The values on a line, and the size of each run of them that commas join.
struct LineValues {
  std::vector<std::string_view> values;
  std::vector<int> runs;
};

std::string_view unquoted(std::string_view value) {
  return value.size() > 2 && value.front() == '"' && value.back() == '"'
             ? value.substr(1, value.size() - 2)
             : value;
}

LineValues split_values(std::string_view line) {
  line = line.substr(0, line.find_last_not_of(",; \t") + 1);  // spreadsheets pad short rows
  LineValues result;
  for (bool after_comma = false; !line.empty();) {
    const std::size_t end = std::min(line.find_first_of(",;"), line.size());
    std::string_view cell = trim(unquoted(trim(line.substr(0, end))));
    if (cell.empty()) throw Error("a value is missing before a comma or semicolon");
    for (; !cell.empty(); after_comma = false) {
      result.values.push_back(take_field(cell));
      if (!after_comma) result.runs.push_back(0);
      ++result.runs.back();
    }
    after_comma = end < line.size() && line[end] == ',';
    line.remove_prefix(std::min(end + 1, line.size()));
  }
  return result;
}

class FrameReader {
 public:
  explicit FrameReader(const Model& model) : width_(model.width()) {
    for (int s = 0; s < count(model.discrete.streams); ++s) {
      Names& names = symbols_.emplace_back("symbol");
      for (int k = 0; k < model.discrete.streams[s].cols(); ++k) names.add(model.symbol_name(s, k));
    }
  }

  Sequence read(std::string_view text) const {
    const LineValues line = split_values(text);
    check_grouping(line);
    Sequence frames(count(line.values) / width_, width_);
    for (int k = 0; k < count(line.values); ++k)
      frames.values()[k] = value(unquoted(line.values[k]), k % width_);
    return frames;
  }

 private:
  /// Where a line has both commas and spaces, the commas must mark out whole frames.
  void check_grouping(const LineValues& line) const {
    const bool mixed = line.runs.size() > 1 && line.runs.size() < line.values.size();
    const bool like_a_decimal = width_ == 1 && line.runs == std::vector{2} &&
                                line.values[0].find('.') == std::string_view::npos;
    const bool numbers = symbols_.empty();
    for (const int run : line.runs) {
      if (run != width_ && ((mixed && (numbers || width_ > 1)) || (numbers && like_a_decimal))) {
        throw Error(fmt::format("a frame has {} values, but the model takes {}{}", run, width_,
                                numbers && run > width_ ? "; write decimals with a point" : ""));
      }
    }
    if (count(line.values) % width_ != 0) {
      throw Error(
          fmt::format("{} values do not make whole frames of {}", line.values.size(), width_));
    }
  }

  double value(std::string_view text, int column) const {
    if (!symbols_.empty()) return symbols_[column].find(text);
    const std::optional<double> number = parse_number(text);
    if (!number) throw Error(in_quotes(text) + " is not a number");
    if (std::abs(*number) > kMaxMagnitude)
      throw Error(in_quotes(text) + " is not within 1e100 of zero");
    return *number;
  }

  int width_;
  std::vector<Names> symbols_;
};

}  // namespace

SequenceFile parse_sequences(std::string_view bytes, std::string_view name, const Model& model,
                             Layout layout) {
  const std::string text = clean_text(bytes, name);
  const FrameReader reader(model);
  SequenceFile file;
  LineReader lines(text, name);
  const bool by_frame = layout == Layout::column || layout == Layout::blocks;
  int longest = 0;
  int continuing_line = 0;  // in blocks, the line that would go on with the last sequence
  while (const std::optional<std::string_view> line = lines.next()) {
    const int number = lines.place().line;
    if (std::string_view rest = *line; take_field(rest) == "#") {  // "#N/A" is no comment
      continuing_line += continuing_line == number ? 1 : 0;
      continue;
    }
    Sequence frames;
    try {
      frames = reader.read(*line);
    } catch (const Error& error) {
      lines.place().fail(error.what());
    }
    if (frames.rows() == 0) continue;
    longest = std::max(longest, frames.rows());
    if (by_frame && frames.rows() > 1) {
      lines.place().fail(fmt::format("there are {} values, but a frame has {}",
                                     frames.values().size(), frames.cols()));
    }
    if (layout == Layout::column ? !file.sequences.empty()
                                 : by_frame && number == continuing_line) {
      file.sequences.back().append(frames);
    } else {
      file.sequences.push_back(std::move(frames));
      file.lines.push_back(number);
    }
    continuing_line = number + 1;
  }
  if (file.sequences.empty()) throw Error(fmt::format("{}: there is no sequence in it", name));
  if (layout == Layout::unstated && longest == 1 && file.sequences.size() > 1) {
    throw Error(
        fmt::format("{}: every line has one frame, so give the layout: 'column' for one sequence, "
                    "'blocks' if blank lines divide several, or 'lines'",
                    name));
  }
  return file;
}

SequenceFile read_sequences(const std::filesystem::path& file, const Model& model, Layout layout) {
  return parse_sequences(read_file(file, kMaxTextBytes), file.string(), model, layout);
}

std::string frame_text(const Model& model, std::span<const double> frame) {
  std::string text;
  for (int c = 0; c < count(frame); ++c) {
    if (c > 0) text += ',';
    text += model.is_discrete() ? model.symbol_name(c, static_cast<int>(frame[c]))
                                : fmt::format("{}", frame[c]);
  }
  return text;
}

}  // namespace bakis::hmm
