#include "bakis/evaluation/vocabulary.hpp"

#include <algorithm>

#include "bakis/support/text.hpp"

namespace bakis {

Vocabulary::Vocabulary(std::span<const std::string> words)
    : digits_only_(std::all_of(words.begin(), words.end(), [](const std::string& word) {
        return digit_value(word).has_value();
      })) {
  for (const std::string& word : words) words_.insert(scored_form(word));
}

std::string Vocabulary::scored_form(const std::string& word) const {
  return digits_only_ && digit_value(word) == 0 ? "zero" : word;
}

std::vector<std::string> Vocabulary::scored_form(std::span<const std::string> words) const {
  std::vector<std::string> scored;
  scored.reserve(words.size());
  for (const std::string& word : words) scored.push_back(scored_form(word));
  return scored;
}

int Vocabulary::count_outside(std::span<const std::string> words) const {
  return static_cast<int>(std::count_if(words.begin(), words.end(), [&](const std::string& word) {
    return !words_.contains(scored_form(word));
  }));
}

}  // namespace bakis
