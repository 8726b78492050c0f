#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "bakis/support/text.hpp"

namespace bakis::jsgf {

inline constexpr std::size_t kLongestToken = 10'000;  // bytes; a listed phrase is one token

struct Token {
  enum Kind { kEnd, kWord, kQuoted, kRuleName, kWeight, kTag, kSymbol };

  Kind kind = kEnd;
  std::string text;  ///< without its quotes, brackets or slashes
  Place place;

  bool is(char symbol) const { return kind == kSymbol && text[0] == symbol; }
  /// For a message: as it was written.
  std::string shown() const;
};

/// Cuts JSGF into tokens, leaving out comments and the "#JSGF" header. The text and name must
/// outlive the lexer, and the name its tokens.
class Lexer {
 public:
  Lexer(std::string_view text, std::string_view name) : rest_(text), place_{name, 1} {}

  /// Throws Error for a token or comment that is not closed.
  Token next();

 private:
  void skip(std::size_t bytes);
  void skip_space_and_comments();
  std::string enclosed(char close, bool escapes);
  std::string bare_word();

  std::string_view rest_;
  Place place_;
  bool at_start_ = true;
};

/// Whether the text starts with "#JSGF", in either case.
bool starts_with_header(std::string_view text);

}  // namespace bakis::jsgf
