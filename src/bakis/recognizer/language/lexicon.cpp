#include "bakis/recognizer/language/lexicon.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "bakis/support/error.hpp"
#include "bakis/support/files.hpp"
#include "bakis/support/text.hpp"

namespace bakis {
namespace {

constexpr std::size_t kMostPronunciations = 2'000'000;
constexpr std::size_t kLongestPronunciation = 1000;  // bytes

/// The phones after a word: past the probabilities that Kaldi's lexiconp.txt puts first, and up
/// to any comment.
std::string_view phones_part(std::string_view rest) {
  for (std::string_view after = rest;; rest = after) {
    const std::string_view field = take_field(after);
    if (field.find('.') == std::string_view::npos || !parse_number(field)) break;
  }
  return trim_front(rest.substr(0, rest.find('#')));
}

std::vector<std::string> phone_names(std::string_view text) {
  std::vector<std::string> phones = split_words(text);
  for (std::string& phone : phones) {
    const bool stressed_vowel = phone.size() == 3 && phone.find_first_of("aeiou") == 0 &&
                                phone[2] >= '0' && phone[2] <= '2';
    if (stressed_vowel) phone.pop_back();
    for (char& c : phone) {
      if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
    }
  }
  return phones;
}

}  // namespace

Lexicon Lexicon::load(const std::filesystem::path& file) {
  return parse(read_file(file, kMaxTextBytes), file);
}

Lexicon Lexicon::parse(std::string_view text, const std::string& name) {
  const std::string clean = clean_text(text, name);
  Lexicon lexicon;
  lexicon.name_ = name;
  std::vector<Entry>& entries = lexicon.entries_;
  LineReader lines(clean, name);
  while (auto line = lines.next()) {
    if (line->starts_with(";;") || line->starts_with('#')) continue;
    const Place& place = lines.place();
    const std::string_view word = without_variant_number(take_field(*line));
    const std::string_view phones = phones_part(*line);
    if (word.find_first_of(",;", 1) != std::string_view::npos) {
      place.fail("put a space or tab between a word and its phones, not a comma or semicolon");
    }
    if (phones.empty()) place.fail(in_quotes(word) + " has no phones after it");
    if (phones.size() > kLongestPronunciation || entries.size() == kMostPronunciations) {
      place.fail(fmt::format("past the limit of {} pronunciations of {} bytes each",
                             kMostPronunciations, kLongestPronunciation));
    }
    entries.push_back({normalize_word(word), std::string(phones), place.line});
  }
  if (entries.empty()) throw Error(name + ": the lexicon has no words");
  std::stable_sort(entries.begin(), entries.end(),
                   [](const Entry& a, const Entry& b) { return a.word < b.word; });
  return lexicon;
}

std::vector<Pronunciation> Lexicon::find(std::string_view word) const {
  std::vector<Pronunciation> found;
  auto entry = std::partition_point(entries_.begin(), entries_.end(),
                                    [&](const Entry& other) { return other.word < word; });
  for (; entry != entries_.end() && entry->word == word; ++entry) {
    Pronunciation next{phone_names(entry->phones), Place{name_, entry->line}.str()};
    const auto same = [&](const Pronunciation& other) { return other.phones == next.phones; };
    if (std::none_of(found.begin(), found.end(), same)) found.push_back(std::move(next));
  }
  return found;
}

std::vector<std::string> Lexicon::words() const {
  std::vector<std::string> all;
  for (const Entry& entry : entries_) {
    if (all.empty() || all.back() != entry.word) all.push_back(entry.word);
  }
  return all;
}

}  // namespace bakis
