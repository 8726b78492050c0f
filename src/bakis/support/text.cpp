#include "bakis/support/text.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <memory>

#include "bakis/support/error.hpp"
#include "bakis/support/files.hpp"

namespace bakis {
namespace {

struct Character {
  utf8proc_int32_t code = 0;  // negative for a byte that is not UTF-8
  std::size_t bytes = 1;
};

const utf8proc_uint8_t* unsigned_bytes(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

Character first_character(std::string_view text) {
  if (is_ascii(text[0])) return {text[0], 1};
  utf8proc_int32_t code = 0;
  const auto bytes = utf8proc_iterate(unsigned_bytes(text), std::ssize(text), &code);
  return bytes > 0 ? Character{code, static_cast<std::size_t>(bytes)} : Character{-1, 1};
}

bool is_space(utf8proc_int32_t code) {
  if (code < 0x80) return code == ' ' || (code >= '\t' && code <= '\r');
  const auto category = utf8proc_category(code);
  const bool zero_width = code == 0x200B || code == 0xFEFF;
  return zero_width || (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP);
}

/// The bytes at the start of `text` that are all white space, or all not.
std::size_t run_length(std::string_view text, bool space) {
  std::size_t length = 0;
  while (length < text.size()) {
    const Character c = first_character(text.substr(length));
    if (is_space(c.code) != space) break;
    length += c.bytes;
  }
  return length;
}

/// Lower case, with the apostrophe and dashes of word processors as a keyboard types them.
utf8proc_int32_t fold_character(utf8proc_int32_t code, void* /*context*/) {
  if (code == 0x2019) return '\'';
  if (code >= 0x2010 && code <= 0x2013) return '-';
  return utf8proc_tolower(code);
}

std::string map_text(std::string_view text, int form, utf8proc_custom_func change = nullptr) {
  utf8proc_uint8_t* mapped = nullptr;
  const auto options = static_cast<utf8proc_option_t>(form | UTF8PROC_STABLE);
  const auto bytes = utf8proc_map_custom(unsigned_bytes(text), std::ssize(text), &mapped, options,
                                         change, nullptr);
  if (bytes < 0) throw Error(in_quotes(text) + " is not UTF-8 text");
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
  return {reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(bytes)};
}

std::string_view without_punctuation(std::string_view word) {
  for (std::size_t before = 0; before != word.size();) {
    before = word.size();
    for (const std::string_view mark : {",", ";", ":", "!", "?", "\"", "“", "”", "…", "..."}) {
      if (word.starts_with(mark)) word.remove_prefix(mark.size());
      if (word.ends_with(mark)) word.remove_suffix(mark.size());
    }
  }
  if (word.ends_with('.') && word.find('.') + 1 == word.size())
    word.remove_suffix(1);  // not "a.m."
  return word;
}

}  // namespace

std::string read_text(const std::filesystem::path& file) {
  return clean_text(read_file(file, kMaxTextBytes), file.string());
}

std::string clean_text(std::string_view bytes, std::string_view name) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
  std::string text(bytes.size(), '\n');
  std::size_t length = 0;
  for (Place place{name, 1}; !bytes.empty();) {
    const Character c = first_character(bytes);
    if (c.code <= 0) place.fail("not UTF-8 text; save the file as plain text in UTF-8");
    if (c.code != '\r' && c.code != '\n') {
      for (std::size_t i = 0; i < c.bytes; ++i) text[length++] = bytes[i];
    } else if (!bytes.starts_with("\r\n")) {
      ++length;
      ++place.line;
    }
    bytes.remove_prefix(c.bytes);
  }
  text.resize(length);
  return text;
}

std::string normalize_word(std::string_view word) {
  if (!std::all_of(word.begin(), word.end(), is_ascii)) {
    return map_text(word, UTF8PROC_COMPOSE, fold_character);
  }
  std::string lower(word);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::vector<std::string> split_words(std::string_view text) {
  std::vector<std::string> words;
  for (auto field = take_field(text); !field.empty(); field = take_field(text)) {
    words.push_back(normalize_word(field));
  }
  return words;
}

std::vector<std::string> split_phrase(std::string_view text) {
  std::vector<std::string> words = split_words(text);
  for (std::string& word : words) word = std::string(without_punctuation(word));
  std::erase(words, "");
  return words;
}

std::string_view without_variant_number(std::string_view word) {
  if (!word.ends_with(')')) return word;
  const std::size_t open = word.find_last_not_of("0123456789", word.size() - 2);
  const bool numbered =
      open > 0 && open < word.size() && open + 2 < word.size() && word[open] == '(';
  return numbered ? word.substr(0, open) : word;
}

std::string join_words(std::span<const std::string> words) {
  std::string text;
  for (const std::string& word : words) text.append(word).push_back(' ');
  if (!text.empty()) text.pop_back();
  return text;
}

std::string compose_accents(std::string_view text) { return map_text(text, UTF8PROC_COMPOSE); }

std::string decompose_accents(std::string_view text) { return map_text(text, UTF8PROC_DECOMPOSE); }

std::string_view trim_front(std::string_view text) { return text.substr(run_length(text, true)); }

std::string_view trim(std::string_view text) {
  text = trim_front(text);
  if (!text.empty() && is_ascii(text.back()) && text.back() > ' ') return text;
  std::string_view rest = text;
  std::size_t length = 0;
  while (!take_field(rest).empty()) length = text.size() - rest.size();
  return text.substr(0, length);
}

std::string_view take_field(std::string_view& text) {
  text = trim_front(text);
  const std::string_view field = text.substr(0, run_length(text, false));
  text.remove_prefix(field.size());
  return field;
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value);
  if (result.ec != std::errc() || result.ptr != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kLongest = 80;
  std::string shown = "'";
  while (!text.empty() && shown.size() <= kLongest) {
    const Character c = first_character(text);
    shown += c.code < 0 ? "?" : c.code < ' ' ? " " : text.substr(0, c.bytes);
    text.remove_prefix(c.bytes);
  }
  return shown + (text.empty() ? "'" : "...'");
}

std::string Place::str() const { return fmt::format("{}:{}", file, line); }

void Place::fail(std::string_view cause) const { throw Error(fmt::format("{}: {}", str(), cause)); }

std::optional<std::string_view> LineReader::next() {
  while (!rest_.empty()) {
    const std::string_view whole = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(whole.size() + 1, rest_.size()));
    ++place_.line;
    if (const std::string_view line = trim(whole); !line.empty()) return line;
  }
  return std::nullopt;
}

}  // namespace bakis
