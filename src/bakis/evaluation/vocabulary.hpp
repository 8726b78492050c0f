#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

namespace bakis {

/// The words that a system can give, and the form in which they are compared.
class Vocabulary {
 public:
  explicit Vocabulary(std::span<const std::string> words);

  /// In a vocabulary of digits alone, "oh" and "zero" are one word.
  std::string scored_form(const std::string& word) const;
  std::vector<std::string> scored_form(std::span<const std::string> words) const;
  /// How many of `words` the system could not give.
  int count_outside(std::span<const std::string> words) const;

 private:
  bool digits_only_;
  std::set<std::string> words_;
};

}  // namespace bakis
