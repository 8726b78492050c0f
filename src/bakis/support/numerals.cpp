#include "bakis/support/numerals.hpp"

#include <algorithm>
#include <array>

namespace bakis {
namespace {

constexpr std::array<std::string_view, 10> kDigitWords = {"zero", "one", "two",   "three", "four",
                                                          "five", "six", "seven", "eight", "nine"};

bool is_ascii_digit(char c) { return c >= '0' && c <= '9'; }

bool is_numeral(std::string_view word) {
  return word.find_first_not_of("0123456789-.()+") == std::string_view::npos &&
         std::any_of(word.begin(), word.end(), is_ascii_digit) && !word.starts_with('-') &&
         std::count(word.begin(), word.end(), '.') != 1;
}

}  // namespace

std::optional<int> digit_value(std::string_view word) {
  if (word == "oh") return 0;
  const auto* found = std::find(kDigitWords.begin(), kDigitWords.end(), word);
  if (found == kDigitWords.end()) return std::nullopt;
  return static_cast<int>(found - kDigitWords.begin());
}

std::string_view digit_word(int digit) { return kDigitWords.at(digit); }

std::vector<std::string> spell_numerals(std::span<const std::string> words) {
  std::vector<std::string> spelled;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const bool joins_numerals = words[i] == "-" && i > 0 && i + 1 < words.size() &&
                                is_numeral(words[i - 1]) && is_numeral(words[i + 1]);
    if (is_numeral(words[i])) {
      for (const char c : words[i]) {
        if (is_ascii_digit(c)) spelled.emplace_back(digit_word(c - '0'));
      }
    } else if (!joins_numerals) {
      spelled.push_back(words[i]);
    }
  }
  return spelled;
}

}  // namespace bakis
