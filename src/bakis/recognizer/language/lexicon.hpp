#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace bakis {

struct Pronunciation {
  std::vector<std::string> phones;  ///< in upper case, without stress digits; never empty
  std::string origin;               ///< "file:line"
};

/// How words are pronounced, from a file in the style of CMUdict: on each line a word, or
/// `word(2)` for another way to say it, then its phones.
class Lexicon {
 public:
  /// Both throw Error with file, line and cause.
  static Lexicon load(const std::filesystem::path& file);
  static Lexicon parse(std::string_view text, const std::string& name);

  /// The different pronunciations of a normalized word, in the file's order; none if it is unknown.
  std::vector<Pronunciation> find(std::string_view word) const;
  /// Every word once, normalized and sorted.
  std::vector<std::string> words() const;
  /// The file, for messages.
  const std::string& name() const { return name_; }

 private:
  /// Phones stay text until they are asked for, since few words of a large lexicon ever are.
  struct Entry {
    std::string word;
    std::string phones;
    int line = 0;
  };

  std::string name_;
  std::vector<Entry> entries_;  // sorted by word, then line
};

}  // namespace bakis
