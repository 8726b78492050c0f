#include "bakis/recognizer/language/check_digit.hpp"

#include "bakis/support/numerals.hpp"

namespace bakis {

bool passes_luhn(std::span<const std::string> words) {
  int sum = 0;
  bool doubled = false;  // every second digit from the right
  for (auto word = words.rbegin(); word != words.rend(); ++word, doubled = !doubled) {
    const auto digit = digit_value(*word);
    if (!digit) return false;
    const int term = doubled ? 2 * *digit : *digit;
    sum += term / 10 + term % 10;
  }
  return words.size() >= 2 && sum % 10 == 0;
}

}  // namespace bakis
