#include "bakis/corpora/entries.hpp"

#include <algorithm>
#include <string>

#include "bakis/support/error.hpp"

namespace bakis {
namespace {

double seconds_of(std::string_view field, const Place& place) {
  std::string pointed(field);
  std::replace(pointed.begin(), pointed.end(), ',', '.');  // a spreadsheet's decimal comma
  const auto seconds = parse_number(pointed);
  if (!seconds || *seconds < 0) place.fail(in_quotes(field) + " is not a time in seconds");
  return *seconds;
}

bool is_mark(std::string_view word) {
  const auto between = [&](char open, char close) {
    return word.starts_with(open) && word.ends_with(close);
  };
  return (between('<', '>') && word != "<unk>") || between('[', ']') || word.starts_with("++") ||
         word == "!sil";
}

}  // namespace

bool is_present(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

std::vector<std::filesystem::directory_entry> list_folder(const std::filesystem::path& folder) {
  std::vector<std::filesystem::directory_entry> entries;
  std::error_code failure;
  std::filesystem::directory_iterator entry(folder, failure);
  for (; !failure && entry != std::filesystem::directory_iterator(); entry.increment(failure)) {
    if (!entry->path().filename().native().starts_with('.')) entries.push_back(*entry);
  }
  if (failure) throw Error(folder.string() + ": cannot read: " + failure.message());
  std::sort(entries.begin(), entries.end(),
            [](const auto& a, const auto& b) { return a.path().native() < b.path().native(); });
  return entries;
}

std::vector<std::string> spoken_words(std::string_view transcript) {
  std::vector<std::string> words;
  for (const std::string& word : split_words(transcript)) {
    if (!is_mark(word)) words.emplace_back(without_variant_number(word));
  }
  return words;
}

std::filesystem::path locate_audio(const std::filesystem::path& folder, std::string_view path) {
  if (folder.empty() && path == "-") return "./-";  // never standard input
  const auto plain = [](unsigned char c) { return c < 0x80 && c != '\\'; };
  if (std::all_of(path.begin(), path.end(), plain)) return folder / path;
  std::string slashed(path);
  std::replace(slashed.begin(), slashed.end(), '\\', '/');
  for (const std::string& form :
       {std::string(path), slashed, compose_accents(slashed), decompose_accents(slashed)}) {
    if (is_present(folder / form)) return folder / form;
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
