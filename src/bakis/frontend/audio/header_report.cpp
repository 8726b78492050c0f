#include "bakis/frontend/audio/header_report.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace bakis {
namespace {

std::string_view rest_of_line(std::string_view text, std::string_view label) {
  const std::size_t found = text.find(label);
  if (found == std::string_view::npos) return {};
  text.remove_prefix(found + label.size());
  return text.substr(0, text.find('\n'));
}

std::int64_t leading_integer(std::string_view text) {
  std::int64_t value = 0;
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

/// A program that writes to a pipe cannot know the length. It declares none, or about 2 or 4 GiB.
bool is_placeholder_length(std::int64_t bytes) {
  return bytes <= 0 || (bytes >= 0x7F000000 && bytes <= 0x80000100) ||
         (bytes >= 0xFFFF0000 && bytes <= 0xFFFFFFFF);
}

}  // namespace

HeaderReport::HeaderReport(SNDFILE* sound) {
  std::array<char, 4096> log;
  sf_command(sound, SFC_GET_LOG_INFO, log.data(), log.size());
  log_ = log.data();
  // RF64, W64, WAV, AIFF and AU; then WAV's outer length, for when its tags have filled the log.
  for (const std::string_view label :
       {"Riff size : ", "riff : ", "\ndata : ", "\n SSND : ", "Data Size   : ", "\nRIFF : "}) {
    length_entry_ = rest_of_line(log_, label);
    if (!length_entry_.empty()) break;
  }
}

std::optional<std::int64_t> HeaderReport::declared_bytes() const {
  const std::int64_t bytes = leading_integer(length_entry_);
  return is_placeholder_length(bytes) ? std::nullopt : std::optional(bytes);
}

bool HeaderReport::is_cut_short() const {
  const std::string_view present = rest_of_line(length_entry_, "(should be ");
  // One byte may be missing: the padding of an odd length.
  return !present.empty() && declared_bytes().value_or(0) > leading_integer(present) + 1;
}

bool HeaderReport::is_chained() const {
  return log_.find("Junk after the last page") != std::string::npos;
}

int HeaderReport::bits_per_sample() const {
  return static_cast<int>(leading_integer(rest_of_line(log_, "Bit Width     : ")));
}

std::int64_t sphere_frames(std::string_view header) {
  return leading_integer(rest_of_line(header, "\nsample_count -i "));
}

bool begins_metadata(std::string_view bytes) {
  if (bytes.size() < 8 || bytes.starts_with("TAG") || bytes.starts_with("ID3")) return true;
  // A chunk has a name of four characters, then a length whose top byte is zero in practice.
  const auto is_printable = [](char c) { return c >= ' ' && c <= '~'; };
  return std::all_of(bytes.begin(), bytes.begin() + 4, is_printable) &&
         !bytes.starts_with("RIFF") && (bytes[4] == 0 || bytes[7] == 0);
}

}  // namespace bakis
