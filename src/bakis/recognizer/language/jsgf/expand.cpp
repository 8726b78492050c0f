#include "bakis/recognizer/language/jsgf/expand.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "bakis/recognizer/language/graph_builder.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/matrix.hpp"

namespace bakis::jsgf {
namespace {

constexpr int kDeepestExpansion = 1000;  // of rules and brackets together

/// Thompson's construction. Each expansion is laid between two given nodes, and adds no arc into
/// the first or out of the second, so a repeat in one alternative cannot leak into another.
class Expander {
 public:
  explicit Expander(Scope& scope) : scope_(scope) {}

  Expanded run() && {
    std::vector<const Rule*> roots;
    for (const auto& [name, rule] : scope_.main().rules) {
      if (rule.is_public) roots.push_back(&rule);
    }
    if (roots.empty()) {
      throw Error(scope_.main().path + ": no rule is public; write 'public' before the main one");
    }
    std::stable_sort(roots.begin(), roots.end(),
                     [](auto* a, auto* b) { return a->line < b->line; });
    const int start = node();
    const int end = builder_.graph.add_node(0);
    for (const Rule* rule : roots) lay_rule({&scope_.main(), rule}, start, end);
    result_.graph = std::move(builder_.graph);
    return std::move(result_);
  }

 private:
  /// A rule that is being laid.
  struct Call {
    FoundRule callee;
    int entry;
    int exit;
  };

  /// The tag between a node and the next.
  struct TagAhead {
    int tag;
    int next;
  };

  int node() { return builder_.graph.add_node(); }

  Place place_of(const Expansion& part) const {
    return {calls_.back().callee.file->path, part.line};
  }

  void spend_item() {
    if (++items_ <= kMostItems) return;
    const FoundRule& root = calls_.front().callee;
    Place{root.file->path, root.rule->line}.fail(
        fmt::format("the grammar expands past the limit of {} items", kMostItems));
  }

  /// Returns `to`.
  int link(int from, int to, float log_weight = 0) {
    builder_.graph.arcs.push_back({from, to, WordGraph::kNoWord, log_weight});
    return to;
  }

  int link_with_tag(int from, int to, int tag) {
    result_.tag_of_arc[count(builder_.graph.arcs)] = tag;
    return link(from, to);
  }

  void lay(const Expansion& part, int from, int to) {
    spend_item();
    if (++depth_ > kDeepestExpansion) {
      place_of(part).fail(fmt::format("rules nest deeper than the limit of {}", kDeepestExpansion));
    }
    switch (part.kind) {
      case Expansion::kWords:
        lay_words(part, from, to);
        break;
      case Expansion::kReference:
        lay_reference(part, from, to);
        break;
      case Expansion::kSequence:
        if (part.parts.empty()) link(from, to);
        for (const Expansion& step : part.parts) {
          const int next = &step == &part.parts.back() ? to : node();
          lay(step, std::exchange(from, next), next);
        }
        break;
      case Expansion::kAlternatives:
        for (const Expansion& choice : part.parts) {
          lay(choice, choice.log_weight == 0 ? from : link(from, node(), choice.log_weight), to);
        }
        break;
      case Expansion::kOptional:
        lay(part.parts[0], from, to);
        link(from, to);
        break;
      case Expansion::kRepeat:
        lay_repeat(part.parts[0], from, to);
        break;
      case Expansion::kTagged:
        lay_tagged(part, from, to);
        break;
    }
    --depth_;
  }

  void lay_words(const Expansion& part, int from, int to) {
    std::string_view words = part.text;
    if (words.empty()) link(from, to);
    while (!words.empty()) {
      const int word = builder_.word_id(take_field(words), place_of(part));
      const int next = words.empty() ? to : node();
      builder_.graph.arcs.push_back({std::exchange(from, next), next, word, 0});
      if (!words.empty()) spend_item();
    }
  }

  void lay_repeat(const Expansion& body, int from, int to) {
    const int first = link(from, node());
    const int last = node();
    lay(body, first, last);
    link(last, first);
    link(last, to);
  }

  void lay_tagged(const Expansion& part, int from, int to) {
    const auto [tag, added] = tag_ids_.try_emplace(&part, count(result_.tags));
    if (added) result_.tags.push_back(part.text);
    const int last = node();
    tags_ahead_[last] = {tag->second, to};
    link_with_tag(last, to, tag->second);
    lay(part.parts[0], from, last);
  }

  void lay_rule(const FoundRule& callee, int from, int to) {
    calls_.push_back({callee, link(from, node()), to});
    lay(callee.rule->body, calls_.back().entry, to);
    calls_.pop_back();
  }

  void lay_reference(const Expansion& part, int from, int to) {
    FoundRule& callee = callees_[&part];
    if (callee.rule == nullptr)
      callee = scope_.find(*calls_.back().callee.file, part.text, part.line);
    const auto open = std::find_if(calls_.begin(), calls_.end(), [&](const Call& call) {
      return call.callee.rule == callee.rule;
    });
    if (open == calls_.end()) {
      lay_rule(callee, from, to);
      return;
    }
    // With nothing but tags left to do, recursion is a jump back to the rule's entry.
    while (to != open->exit) {
      const auto ahead = tags_ahead_.find(to);
      if (ahead == tags_ahead_.end()) {
        place_of(part).fail(in_quotes("<" + part.text + ">") +
                            " is used inside itself with more to follow; a rule may recur only "
                            "as its last item, or repeat with '*' or '+'");
      }
      spend_item();
      from = link_with_tag(from, node(), ahead->second.tag);
      to = ahead->second.next;
    }
    link(from, open->entry);
  }

  Scope& scope_;
  GraphBuilder builder_;
  Expanded result_;
  std::vector<Call> calls_;
  std::unordered_map<const Expansion*, FoundRule> callees_;
  std::unordered_map<const Expansion*, int> tag_ids_;
  std::unordered_map<int, TagAhead> tags_ahead_;
  int items_ = 0;
  int depth_ = 0;
};

}  // namespace

Expanded expand(Scope& scope) { return Expander(scope).run(); }

}  // namespace bakis::jsgf
