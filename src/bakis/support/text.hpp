#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bakis/support/numerals.hpp"

namespace bakis {

inline constexpr std::size_t kMaxTextBytes = std::size_t{256} << 20U;

/// A user's text file as UTF-8 with "\n" line ends and no byte-order mark. Throws Error, with the
/// line, if it is not UTF-8.
std::string read_text(const std::filesystem::path& file);

/// The same for bytes in memory, which messages call `name`.
std::string clean_text(std::string_view bytes, std::string_view name);

/// The form in which words are stored and compared: lower case, accents composed.
std::string normalize_word(std::string_view word);

/// The normalized words of a text, split at white space.
std::vector<std::string> split_words(std::string_view text);

/// As split_words(), less the punctuation of a typed sentence: "One, two." is two plain words.
std::vector<std::string> split_phrase(std::string_view text);

/// "word" of "word(2)", which is how lexicons and Sphinx transcripts name a pronunciation.
std::string_view without_variant_number(std::string_view word);

/// The words with a space between each two.
std::string join_words(std::span<const std::string> words);

/// The text with its accents composed (NFC), or decomposed (NFD), and its case kept.
std::string compose_accents(std::string_view text);
std::string decompose_accents(std::string_view text);

/// The text without white space at either end, or at its start.
std::string_view trim(std::string_view text);
std::string_view trim_front(std::string_view text);

/// Removes the first run of characters other than white space from `text`, and returns it.
std::string_view take_field(std::string_view& text);

/// The finite number that is all of `text`, read the same in every locale.
std::optional<double> parse_number(std::string_view text);

/// A user's text in single quotes for a message: on one line, and cut short if it is long.
std::string in_quotes(std::string_view text);

/// A line of a text file.
struct Place {
  std::string_view file;
  int line = 0;

  /// "file:line".
  std::string str() const;
  /// Throws Error with "file:line: cause".
  [[noreturn]] void fail(std::string_view cause) const;
};

/// Walks through the lines of clean text that are not blank. The text and name must outlive it.
class LineReader {
 public:
  LineReader(std::string_view text, std::string_view name) : rest_(text), place_{name, 0} {}

  /// The next line, trimmed; nothing at the end.
  std::optional<std::string_view> next();
  /// Of the line last returned.
  const Place& place() const { return place_; }

 private:
  std::string_view rest_;
  Place place_;
};

}  // namespace bakis
