#include "bakis/recognizer/language/jsgf/lexer.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace bakis::jsgf {
namespace {

constexpr std::string_view kWordEnds = ";=|*+()[]>}<{\"/ \t\n";

}  // namespace

bool starts_with_header(std::string_view text) {
  constexpr std::string_view kHeader = "#jsgf";
  const auto same = [](char lower, char c) { return c == lower || c == lower - 'a' + 'A'; };
  return text.size() >= kHeader.size() && text[0] == '#' &&
         std::equal(kHeader.begin(), kHeader.end(), text.begin(), same);
}

std::string Token::shown() const {
  switch (kind) {
    case kEnd:
      return "the end of the file";
    case kRuleName:
      return in_quotes("<" + text + ">");
    case kWeight:
      return in_quotes("/" + text + "/");
    case kTag:
      return in_quotes("{" + text + "}");
    default:
      return in_quotes(text);
  }
}

Token Lexer::next() {
  const Place last = place_;
  skip_space_and_comments();
  at_start_ = false;
  if (rest_.empty()) return {Token::kEnd, "", last};
  const Place place = place_;
  const char first = rest_[0];
  if (first == '"') return {Token::kQuoted, enclosed('"', true), place};
  if (first == '{') return {Token::kTag, enclosed('}', true), place};
  if (first == '<') return {Token::kRuleName, compose_accents(enclosed('>', false)), place};
  if (first == '/') return {Token::kWeight, enclosed('/', false), place};
  if (kWordEnds.find(first) == std::string_view::npos) return {Token::kWord, bare_word(), place};
  skip(1);
  return {Token::kSymbol, {first}, place};
}

void Lexer::skip(std::size_t bytes) {
  const std::string_view skipped = rest_.substr(0, bytes);
  place_.line += static_cast<int>(std::count(skipped.begin(), skipped.end(), '\n'));
  rest_.remove_prefix(skipped.size());
}

void Lexer::skip_space_and_comments() {
  for (;;) {
    skip(rest_.size() - trim_front(rest_).size());
    if (at_start_ && starts_with_header(rest_)) {
      skip(std::min(rest_.find_first_of(";\n"), rest_.size()) + 1);
    } else if (rest_.starts_with("//") || (at_start_ && rest_.starts_with('#'))) {
      skip(rest_.find('\n'));
    } else if (rest_.starts_with("/*")) {
      const std::size_t end = rest_.find("*/", 2);
      if (end == std::string_view::npos) place_.fail("this comment is never closed with '*/'");
      skip(end + 2);
    } else {
      return;
    }
  }
}

std::string Lexer::enclosed(char close, bool escapes) {
  std::string text;
  for (std::size_t i = 1; i < std::min(rest_.size(), kLongestToken); ++i) {
    if (rest_[i] == close) {
      skip(i + 1);
      return std::string(trim(text));
    }
    if (rest_[i] == '\n' && close != '}') break;
    const bool escaped = escapes && rest_[i] == '\\' && i + 1 < rest_.size() &&
                         (rest_[i + 1] == close || rest_[i + 1] == '\\');
    text += rest_[escaped ? ++i : i];
  }
  place_.fail(fmt::format("'{}' is not closed with '{}'", rest_[0], close));
}

std::string Lexer::bare_word() {
  std::string_view candidate = rest_.substr(0, rest_.find_first_of(kWordEnds));
  if (candidate.size() > kLongestToken) {
    place_.fail(fmt::format("a token is longer than the limit of {} bytes", kLongestToken));
  }
  const std::string_view word = take_field(candidate);
  skip(word.size());
  return std::string(word);
}

}  // namespace bakis::jsgf
