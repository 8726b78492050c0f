#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bakis {

/// The digit that a normalized word names: "zero" and "oh" are 0, "one" to "nine" the rest.
std::optional<int> digit_value(std::string_view word);

/// "zero" to "nine", for a digit from 0 to 9.
std::string_view digit_word(int digit);

/// The words with each numeral spelled digit by digit: "007" becomes "zero", "zero", "seven".
/// Marks that only group digits, as in "+1 (555) 123-4567" or "555.123.4567", are dropped. Other
/// words are kept, among them quantities such as "3.5" and "-4".
std::vector<std::string> spell_numerals(std::span<const std::string> words);

}  // namespace bakis
