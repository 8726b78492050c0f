// Random grammars against a matcher that works on their trees and knows nothing of graphs.

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "bakis/recognizer/grammar.hpp"
#include "bakis/recognizer/language/graphs.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/matrix.hpp"
#include "bakis/support/random.hpp"

namespace bakis {
namespace {

constexpr int kTreeRules = 3;
constexpr int kLongestTried = 4;

/// Strings of one-letter words, no longer than kLongestTried, each with its best weight.
using Language = std::map<std::string, double>;

void include(Language& all, const Language& more, double log_weight = 0) {
  for (const auto& [letters, weight] : more) {
    double& best = all.try_emplace(letters, weight + log_weight).first->second;
    best = std::max(best, weight + log_weight);
  }
}

Language concatenate(const Language& left, const Language& right) {
  Language all;
  for (const auto& [a, a_weight] : left) {
    for (const auto& [b, b_weight] : right) {
      if (count(a + b) <= kLongestTried) include(all, {{a + b, a_weight + b_weight}});
    }
  }
  return all;
}

struct RuleTree {
  char kind = 'w';
  int value = 0;  // a word, a rule, or the first weight against 2
  std::vector<RuleTree> parts = {};

  std::string text() const {
    const auto part = [&](int i) { return parts[i].text(); };
    switch (kind) {
      case 'w':
        return {static_cast<char>('a' + value)};
      case 'r':
        return fmt::format("<r{}>", value);
      case '0':
        return "<NULL>";
      case '!':
        return "<VOID>";
      case ' ':
        return fmt::format("({} {})", part(0), part(1));
      case '|':
        return fmt::format("({} | {})", part(0), part(1));
      case '/':
        return fmt::format("(/{}/ {} | /2/ {})", value, part(0), part(1));
      case '[':
        return fmt::format("[{}]", part(0));
      case 't':
        return fmt::format("({} {{tag}})", part(0));
      default:
        return fmt::format("({}){}", part(0), kind);
    }
  }

  Language language(const std::array<Language, kTreeRules>& rules) const {
    if (kind == 'w') return {{text(), 0}};
    if (kind == 'r') return rules[value];
    if (kind == '!') return {};
    if (kind == '0') return {{"", 0}};
    const Language first = parts[0].language(rules);
    if (kind == ' ') return concatenate(first, parts[1].language(rules));
    Language all;
    if (kind == '/') {
      if (value > 0) include(all, first, std::log(value / (value + 2.0)));
      include(all, parts[1].language(rules), std::log(2 / (value + 2.0)));
      return all;
    }
    all = first;
    if (kind == '|') include(all, parts[1].language(rules));
    if (kind == '[' || kind == '*') include(all, {{"", 0}});
    if (kind == '+' || kind == '*') {
      for (int n = 0; n < kLongestTried; ++n) include(all, concatenate(all, first));
    }
    return all;
  }
};

/// Rules refer to later rules anywhere, and to themselves where nothing follows. A rule may also
/// return to the first, which is refused unless every call on the way was last.
RuleTree random_tree(Random& random, int rule, int depth, bool last) {
  const std::string_view kinds = depth == 0 ? "wwwwwwwrrrr0" : "w    |||//[[*+t!";
  RuleTree tree{kinds[random.below(count(kinds))], random.below(3)};
  if (tree.kind == 'r') {
    const int lowest = last ? rule : rule + 1;
    if (lowest == kTreeRules) return {'w', tree.value};
    tree.value = last && random.chance(0.1) ? 0 : lowest + random.below(kTreeRules - lowest);
  }
  const auto is = [&](std::string_view set) {
    return set.find(tree.kind) != std::string_view::npos;
  };
  if (is("wr0!")) return tree;
  tree.parts.push_back(random_tree(random, rule, depth - 1, last && !is(" *+")));
  if (is(" |/")) tree.parts.push_back(random_tree(random, rule, depth - 1, last));
  return tree;
}

/// The least fixed point of the rules, which gives recursion its meaning.
Language language_of(const std::array<RuleTree, kTreeRules>& trees) {
  std::array<Language, kTreeRules> rules;
  for (bool grew = true; grew;) {
    const auto before = rules;
    for (int r = 0; r < kTreeRules; ++r) rules[r] = trees[r].language(rules);
    grew = rules != before;
  }
  return rules[0];
}

bool has_wordless_cycle(const WordGraph& graph) {
  std::vector<int> depth(graph.nodes());
  for (bool grew = true; grew;) {
    grew = false;
    for (const WordGraph::Arc& arc : graph.arcs) {
      if (arc.word != WordGraph::kNoWord || depth[arc.to] > depth[arc.from]) continue;
      depth[arc.to] = depth[arc.from] + 1;
      if (depth[arc.to] > graph.nodes()) return true;
      grew = true;
    }
  }
  return false;
}

/// Whether a repeat or a recursion might go round without a word.
bool may_loop_silently(const RuleTree& tree, int rule,
                       const std::array<Language, kTreeRules>& rules) {
  if (tree.kind == 'r') return tree.value <= rule;
  if ((tree.kind == '*' || tree.kind == '+') && tree.parts[0].language(rules).contains(""))
    return true;
  return std::any_of(tree.parts.begin(), tree.parts.end(),
                     [&](const RuleTree& part) { return may_loop_silently(part, rule, rules); });
}

std::vector<std::string> letter_words(const std::string& letters) {
  std::vector<std::string> words;
  for (const char letter : letters) words.emplace_back(1, letter);
  return words;
}

std::vector<std::string> all_letter_strings() {
  std::vector<std::string> strings = {""};
  for (int i = 0; count(strings[i]) < kLongestTried; ++i) {
    for (const char letter : {'a', 'b', 'c'}) strings.push_back(strings[i] + letter);
  }
  return strings;
}

TEST_CASE("random grammars accept what an independent matcher accepts, with its weights") {
  const std::vector<std::string> strings = all_letter_strings();
  const std::array<Language, kTreeRules> silent_rules = {{{{"", 0}}, {{"", 0}}, {{"", 0}}}};
  Random random(6);
  int compiled = 0;
  int weighed = 0;
  for (int trial = 0; trial < 500; ++trial) {
    std::array<RuleTree, kTreeRules> trees;
    std::string text = "#JSGF V1.0;\ngrammar random;\npublic ";
    bool exact_weights = true;
    for (int r = 0; r < kTreeRules; ++r) {
      trees[r] = random_tree(random, r, 3 - std::min(r, 1), true);
      text += fmt::format("<r{}> = {};\n", r, trees[r].text());
      exact_weights = exact_weights && !may_loop_silently(trees[r], r, silent_rules);
    }
    INFO(text);
    const Language language = language_of(trees);
    WordGraph graph;
    try {
      graph = Grammar::parse(text).graph();
    } catch (const Error& error) {
      const std::string message = error.what();
      INFO(message);
      const bool empty = language.size() == language.count("");
      CHECK(message.find(empty ? "grammar:" : "'<r0>' is used inside itself") != std::string::npos);
      continue;
    }
    ++compiled;
    weighed += exact_weights ? 1 : 0;
    REQUIRE_FALSE(has_wordless_cycle(graph));

    const std::array<std::string, 2> banned = {random.pick(strings), strings[random.below(13)]};
    const WordGraph rest = without(graph, {letter_words(banned[0]), letter_words(banned[1])});
    REQUIRE_FALSE(has_wordless_cycle(rest));
    for (const std::string& letters : strings) {
      INFO(letters);
      const float weight = log_weight(graph, letter_words(letters));
      REQUIRE((weight > kImpossible) == language.contains(letters));
      if (exact_weights && weight > kImpossible) {
        REQUIRE(std::abs(weight - language.at(letters)) < 1e-4);
      }
      const bool is_banned = letters == banned[0] || letters == banned[1];
      REQUIRE(log_weight(rest, letter_words(letters)) == (is_banned ? kImpossible : weight));
    }
  }
  CHECK(compiled > 350);
  CHECK(weighed > 100);
}

}  // namespace
}  // namespace bakis
