#include "bakis/evaluation/vocabulary.hpp"

#include "bakis/support/numerals.hpp"

namespace bakis {

Vocabulary::Vocabulary(std::span<const std::string> words,
                       std::map<std::string, std::string> aliases)
    : words_(words.begin(), words.end()), aliases_(std::move(aliases)) {
  for (const std::string& word : words_) {
    if (!digit_value(word) && !aliases_.contains(word)) digits_only_ = false;
  }
  if (digits_only_ && words_.contains("oh")) words_.insert("zero");
}

std::vector<std::string> Vocabulary::spelled(std::span<const std::string> words) const {
  std::vector<std::string> result;
  result.reserve(words.size());
  for (std::size_t first = 0, next = 0; next <= words.size(); ++next) {
    if (next < words.size() && !words_.contains(words[next])) continue;
    // Other words are spelled a run at a time, since "555 - 1234" is one numeral.
    const std::vector<std::string> run = spell_numerals(words.subspan(first, next - first));
    result.insert(result.end(), run.begin(), run.end());
    if (next < words.size()) result.push_back(words[next]);
    first = next + 1;
  }
  return result;
}

std::vector<std::string> Vocabulary::scored_form(std::span<const std::string> words) const {
  std::vector<std::string> scored = spelled(words);
  for (std::string& word : scored) {
    if (const auto alias = aliases_.find(word); alias != aliases_.end()) word = alias->second;
    if (digits_only_ && word == "oh") word = "zero";
  }
  return scored;
}

int Vocabulary::count_outside(std::span<const std::string> words) const {
  int outside = 0;
  for (const std::string& word : scored_form(words)) outside += words_.contains(word) ? 0 : 1;
  return outside;
}

}  // namespace bakis
