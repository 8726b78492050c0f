#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace bakis {

/// The words that a system can give, and the form in which they are compared.
class Vocabulary {
 public:
  /// An alias is a word and the word to score it as.
  explicit Vocabulary(std::span<const std::string> words,
                      std::map<std::string, std::string> aliases = {});

  /// With numerals spelled digit by digit, except those that are words of the vocabulary.
  std::vector<std::string> spelled(std::span<const std::string> words) const;
  /// spelled(), with aliases replaced, and with "oh" as "zero" in a vocabulary of digits alone.
  std::vector<std::string> scored_form(std::span<const std::string> words) const;
  /// How many words of the scored form the system could not give.
  int count_outside(std::span<const std::string> words) const;

 private:
  std::set<std::string> words_;
  std::map<std::string, std::string> aliases_;
  bool digits_only_ = true;
};

}  // namespace bakis
