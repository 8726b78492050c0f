#include "bakis/recognizer/language/jsgf/syntax.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "bakis/recognizer/language/jsgf/lexer.hpp"
#include "bakis/support/text.hpp"

namespace bakis::jsgf {
namespace {

Expansion spoken(std::vector<std::string> words, int line) {
  constexpr std::string_view kWritten = "ZERO";  // no normalized word has capitals
  std::ranges::replace(words, std::string_view("zero"), kWritten);
  words = spell_numerals(words);
  std::ranges::replace(words, std::string_view("zero"), kNumeralZero);
  std::ranges::replace(words, kWritten, std::string_view("zero"));
  return {Expansion::kWords, line, join_words(words)};
}

Expansion wrapped(Expansion::Kind kind, Expansion part, std::string text = {}) {
  Expansion whole{kind, part.line, std::move(text)};
  whole.parts.push_back(std::move(part));
  return whole;
}

void check_item_count(std::size_t items, const Place& place) {
  if (items <= kMostItems) return;
  place.fail(fmt::format("the grammar is longer than the limit of {} items", kMostItems));
}

/// Recursive descent, a function for each line of:
///   statement    = "grammar" word ";" | "import" <name> ";" | ["public"] <name> "=" alternatives
///   ";" alternatives = [/weight/] sequence {"|" [/weight/] sequence} sequence     = item {item}
///   item         = atom {"*" | "+" | {tag}}
///   atom         = word | "quoted" | <name> | "(" alternatives ")" | "[" alternatives "]"
class Parser {
 public:
  Parser(std::string_view text, const std::string& path)
      : lexer_(text, path), token_(lexer_.next()), file_{path, {}, {}, {}} {}

  File run() && {
    while (token_.kind != Token::kEnd) statement();
    return std::move(file_);
  }

 private:
  Token take() {
    check_item_count(++tokens_, token_.place);
    return std::exchange(token_, lexer_.next());
  }

  [[noreturn]] void expected(std::string_view what) const {
    token_.place.fail(fmt::format("expected {}, found {}", what, token_.shown()));
  }

  Token take(Token::Kind kind, std::string_view what) {
    if (token_.kind != kind) expected(what);
    return take();
  }

  bool take_symbol(char symbol) {
    if (!token_.is(symbol)) return false;
    take();
    return true;
  }

  bool take_keyword(std::string_view keyword) {
    if (token_.kind != Token::kWord || normalize_word(token_.text) != keyword) return false;
    take();
    return true;
  }

  void statement() {
    const int line = token_.place.line;
    if (take_keyword("grammar")) {
      file_.name = compose_accents(take(Token::kWord, "the grammar's name").text);
    } else if (take_keyword("import")) {
      file_.imports.push_back({take(Token::kRuleName, "<grammar.rule> to import").text, line});
    } else {
      rule();
    }
    if (token_.is('=')) token_.place.fail("a ';' is missing before this rule");
    if (!take_symbol(';')) expected("';'");
  }

  void rule() {
    const bool is_public = take_keyword("public");
    const Token name = take(Token::kRuleName, "a rule, such as 'public <answer> = yes | no;'");
    if (name.text.empty() || name.text == "NULL" || name.text == "VOID") {
      name.place.fail(name.shown() + " cannot be the name of a rule");
    }
    if (!take_symbol('=')) expected("'=' after " + name.shown());
    const auto [rule, added] =
        file_.rules.try_emplace(name.text, Rule{is_public, name.place.line, alternatives(1)});
    if (!added) {
      name.place.fail(
          fmt::format("{} is already defined on line {}", name.shown(), rule->second.line));
    }
  }

  std::optional<double> weight() {
    if (token_.kind != Token::kWeight) return std::nullopt;
    const Token token = take();
    std::string_view number = token.text;
    if (number.ends_with('f')) number.remove_suffix(1);  // a Java float
    const auto value = parse_number(number);
    if (!value || *value < 0 || *value > 1e30) {
      token.place.fail(token.shown() + " is not a weight; write a number such as /2/ or /0.5/");
    }
    return value;
  }

  Expansion alternatives(int depth) {
    Expansion choice{Expansion::kAlternatives, token_.place.line};
    bool weighted = false;
    double total = 0;
    do {
      const std::optional<double> given = weight();
      Expansion part = sequence(depth);
      weighted = weighted || given;
      const double share = given.value_or(1);
      if (share == 0) continue;  // cannot be spoken
      total += share;
      part.log_weight = static_cast<float>(std::log(share));
      choice.parts.push_back(std::move(part));
    } while (take_symbol('|'));
    if (weighted) {
      for (Expansion& part : choice.parts) part.log_weight -= static_cast<float>(std::log(total));
    }
    return choice.parts.size() == 1 ? std::move(choice.parts[0]) : std::move(choice);
  }

  bool at_item() const {
    return token_.kind == Token::kWord || token_.kind == Token::kQuoted ||
           token_.kind == Token::kRuleName || token_.is('(') || token_.is('[');
  }

  Expansion sequence(int depth) {
    if (!at_item()) expected("a word, a <rule>, '(' or '['");
    Expansion all{Expansion::kSequence, token_.place.line};
    while (at_item()) all.parts.push_back(item(depth));
    if (token_.kind == Token::kWeight) token_.place.fail("a weight must begin an alternative");
    return all.parts.size() == 1 ? std::move(all.parts[0]) : std::move(all);
  }

  int deeper(int depth) const {
    if (depth < kDeepestNesting) return depth + 1;
    token_.place.fail(fmt::format("nested deeper than the limit of {}", kDeepestNesting));
  }

  Expansion item(int depth) {
    Expansion part = atom(depth);
    while (token_.kind == Token::kTag || token_.is('*') || token_.is('+')) {
      depth = deeper(depth);
      const Token mark = take();
      part = mark.kind == Token::kTag ? wrapped(Expansion::kTagged, std::move(part), mark.text)
                                      : wrapped(Expansion::kRepeat, std::move(part));
      if (mark.is('*')) part = wrapped(Expansion::kOptional, std::move(part));
    }
    return part;
  }

  Expansion atom(int depth) {
    const Token token = take();
    const int line = token.place.line;
    if (token.kind == Token::kRuleName) {
      if (token.text == "NULL") return {Expansion::kSequence, line};
      if (token.text == "VOID") return {Expansion::kAlternatives, line};
      return {Expansion::kReference, line, token.text};
    }
    if (token.kind != Token::kSymbol) return spoken(split_words(token.text), line);
    Expansion group = alternatives(deeper(depth));
    const char close = token.is('(') ? ')' : ']';
    if (!take_symbol(close)) {
      expected(fmt::format("'{}' to close the {} of line {}", close, token.shown(), line));
    }
    return token.is('(') ? std::move(group) : wrapped(Expansion::kOptional, std::move(group));
  }

  Lexer lexer_;
  Token token_;
  File file_;
  std::size_t tokens_ = 0;
};

/// JSGF has its header, or at least a rule name, which no phrase has.
bool is_jsgf(std::string_view text) {
  LineReader lines(text, "");
  while (const auto line = lines.next()) {
    if (starts_with_header(*line)) return true;
    if (!line->starts_with('#') && line->find('<') != std::string_view::npos) return true;
  }
  return false;
}

File parse_phrases(std::string_view text, const std::string& path) {
  Expansion choice{Expansion::kAlternatives, 1};
  LineReader lines(text, path);
  std::size_t items = 0;
  while (const auto line = lines.next()) {
    const Place& place = lines.place();
    if (line->starts_with('#')) continue;
    if (line->size() > kLongestToken) {
      place.fail(fmt::format("a phrase is longer than the limit of {} bytes", kLongestToken));
    }
    if (line->find_first_of("|[]{}") != std::string_view::npos) {
      place.fail("a list has one plain phrase a line; in JSGF, write 'public <name> = ... ;'");
    }
    Expansion phrase = spoken(split_phrase(*line), place.line);
    items += 1 + std::count(phrase.text.begin(), phrase.text.end(), ' ');
    check_item_count(items, place);
    if (!phrase.text.empty()) choice.parts.push_back(std::move(phrase));
  }
  File file{path, {}, {}, {}};
  file.rules["phrases"] = {true, 1, std::move(choice)};
  return file;
}

}  // namespace

File parse(std::string_view text, const std::string& path) {
  return is_jsgf(text) ? Parser(text, path).run() : parse_phrases(text, path);
}

}  // namespace bakis::jsgf
