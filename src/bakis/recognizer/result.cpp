#include "bakis/recognizer/result.hpp"

#include "bakis/support/numerals.hpp"

namespace bakis {

std::string Result::text() const {
  std::string line;
  for (const Word& word : words) line += (line.empty() ? "" : " ") + word.text;
  return line;
}

std::string Result::written() const {
  std::string line;
  bool in_number = false;
  for (const Word& word : words) {
    const std::optional<int> digit = digit_value(word.text);
    if (!line.empty() && !(digit && in_number)) line += ' ';
    line += digit ? std::to_string(*digit) : word.text;
    in_number = digit.has_value();
  }
  return line;
}

}  // namespace bakis
