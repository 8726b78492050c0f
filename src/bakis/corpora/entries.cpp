#include "bakis/corpora/entries.hpp"

#include <algorithm>
#include <string>

namespace bakis {
namespace {

double seconds_of(std::string_view field, const Place& place) {
  std::string pointed(field);
  std::replace(pointed.begin(), pointed.end(), ',', '.');  // a spreadsheet's decimal comma
  const auto seconds = parse_number(pointed);
  if (!seconds || *seconds < 0) place.fail(in_quotes(field) + " is not a time in seconds");
  return *seconds;
}

}  // namespace

std::filesystem::path locate_audio(const std::filesystem::path& folder, std::string_view path) {
  if (folder.empty() && path == "-") return "./-";  // never standard input
  const auto plain = [](unsigned char c) { return c < 0x80 && c != '\\'; };
  if (std::all_of(path.begin(), path.end(), plain)) return folder / path;
  std::string slashed(path);
  std::replace(slashed.begin(), slashed.end(), '\\', '/');
  for (const std::string& form :
       {std::string(path), slashed, compose_accents(slashed), decompose_accents(slashed)}) {
    std::error_code ignored;
    if (std::filesystem::exists(folder / form, ignored)) return folder / form;
  }
  return folder / path;
}

void set_stretch(Utterance& utterance, std::string_view start, std::string_view end,
                 const Place& place) {
  if (!start.empty()) utterance.start_seconds = seconds_of(start, place);
  if (end.empty()) return;
  const double end_seconds = seconds_of(end, place);
  if (end_seconds <= utterance.start_seconds) place.fail("the end is not after the start");
  utterance.end_seconds = end_seconds;
}

}  // namespace bakis
