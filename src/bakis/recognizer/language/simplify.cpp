#include "bakis/recognizer/language/simplify.hpp"

#include <algorithm>
#include <queue>
#include <utility>

#include "bakis/recognizer/language/paths.hpp"
#include "bakis/support/matrix.hpp"

namespace bakis {
namespace {

using WordArc = WordGraph::Arc;

bool is_wordless(const WordArc& arc) { return arc.word == WordGraph::kNoWord; }

/// Depth-first walks along the arcs of a graph, or against them, that visit no node twice.
class GraphWalk {
 public:
  enum Direction { kForward, kBackward };
  enum Arcs { kAllArcs, kWordlessArcs };

  GraphWalk(const WordGraph& graph, Direction direction, Arcs arcs)
      : graph_(graph),
        index_(graph, direction == kForward ? &WordArc::from : &WordArc::to),
        far_end_(direction == kForward ? &WordArc::to : &WordArc::from),
        arcs_(arcs),
        visited_(graph.nodes()) {}

  bool visited(int node) const { return visited_[node]; }

  /// Calls finish(node) for each new node that `root` leads to, after those that it leads to.
  template <class Finish>
  void from(int root, const Finish& finish) {
    enter(root);
    while (!stack_.empty()) {
      auto& [node, arcs] = stack_.back();
      if (arcs.empty()) {
        finish(node);
        stack_.pop_back();
        continue;
      }
      const WordArc& arc = graph_.arcs[arcs.front()];
      arcs = arcs.subspan(1);
      if (arcs_ == kAllArcs || is_wordless(arc)) enter(arc.*far_end_);
    }
  }

 private:
  void enter(int node) {
    if (!visited_[node]) stack_.emplace_back(node, index_[node]);
    visited_[node] = true;
  }

  const WordGraph& graph_;
  ArcIndex index_;
  int WordArc::*far_end_;
  Arcs arcs_;
  std::vector<bool> visited_;
  std::vector<std::pair<int, std::span<const int>>> stack_;
};

/// Every node, after those that its wordless arcs lead to, as far as cycles allow.
std::vector<int> wordless_postorder(const WordGraph& graph) {
  std::vector<int> order;
  GraphWalk walk(graph, GraphWalk::kForward, GraphWalk::kWordlessArcs);
  for (int root = 0; root < graph.nodes(); ++root) {
    walk.from(root, [&](int node) { order.push_back(node); });
  }
  return order;
}

/// Makes one node of each strongly connected set of wordless arcs (Kosaraju's algorithm). The
/// start is walked from first, so it stands for its set.
void merge_wordless_cycles(WordGraph& graph) {
  const std::vector<int> order = wordless_postorder(graph);
  std::vector<int> merged(graph.nodes());
  GraphWalk walk(graph, GraphWalk::kBackward, GraphWalk::kWordlessArcs);
  std::vector<float>& finals = graph.final_log_weights;
  for (auto root = order.rbegin(); root != order.rend(); ++root) {
    walk.from(*root, [&](int node) {
      merged[node] = *root;
      finals[*root] = std::max(finals[*root], finals[node]);
    });
  }
  for (WordArc& arc : graph.arcs)
    arc = {merged[arc.from], merged[arc.to], arc.word, arc.log_weight};
  std::erase_if(graph.arcs,
                [](const WordArc& arc) { return is_wordless(arc) && arc.from == arc.to; });
}

/// Leads arcs past the nodes whose only way on is one wordless arc.
void bypass_wordless_nodes(WordGraph& graph) {
  const ArcIndex leaving(graph);
  const auto bypass = [&](WordArc& arc) {
    if (leaving[arc.to].size() != 1 || graph.final_log_weights[arc.to] > kImpossible) return;
    const WordArc& onward = graph.arcs[leaving[arc.to][0]];
    if (is_wordless(onward))
      arc = {arc.from, onward.to, arc.word, arc.log_weight + onward.log_weight};
  };
  for (const int node : wordless_postorder(graph)) {
    for (const int a : leaving[node]) {
      if (is_wordless(graph.arcs[a])) bypass(graph.arcs[a]);
    }
  }
  for (WordArc& arc : graph.arcs) bypass(arc);
}

/// Builds a prefix tree wherever the graph is a tree. A node with one way in, a twig, can join
/// the twigs that the same word leads to, or the node from which a wordless arc leads to it. The
/// shared arc takes the best weight, and each twig passes what it still owes to its own arcs.
class PrefixSharer {
 public:
  explicit PrefixSharer(const WordGraph& graph)
      : graph_(graph), leaving_(graph), ways_in_(graph.nodes()), renumbered_(graph.nodes(), -1) {
    ++ways_in_[0];
    for (const WordArc& arc : graph.arcs) ++ways_in_[arc.to];
  }

  WordGraph run() && {
    result_ = {graph_.words, graph_.origins, {}, {}};
    junction(0);
    for (int node = 0; !groups_.empty(); ++node) {
      Group group = std::move(groups_.front());
      groups_.pop();
      add_arcs(gather_arcs(node, group));
    }
    return std::move(result_);
  }

 private:
  struct Member {
    int node;
    float owed;
  };
  using Group = std::vector<Member>;

  bool is_twig(int node) const { return node != 0 && ways_in_[node] == 1; }

  int add_group(Group group) {
    groups_.push(std::move(group));
    return result_.add_node();
  }

  int junction(int node) {
    if (renumbered_[node] < 0) renumbered_[node] = add_group({{node, 0}});
    return renumbered_[node];
  }

  /// The arcs that leave a group: from its new node, to old ones.
  std::vector<WordArc> gather_arcs(int from, Group& group) {
    std::vector<WordArc> arcs;
    float& final_weight = result_.final_log_weights[from];
    while (!group.empty()) {
      const Member member = group.back();
      group.pop_back();
      final_weight = std::max(final_weight, member.owed + graph_.final_log_weights[member.node]);
      for (const int a : leaving_[member.node]) {
        const WordArc& arc = graph_.arcs[a];
        if (is_wordless(arc) && is_twig(arc.to)) {
          group.push_back({arc.to, member.owed + arc.log_weight});
        } else {
          arcs.push_back({from, arc.to, arc.word, member.owed + arc.log_weight});
        }
      }
    }
    return arcs;
  }

  void add_arcs(std::vector<WordArc> arcs) {
    const auto kind = [&](const WordArc& arc) {
      return std::pair(arc.word, is_twig(arc.to) ? -1 : arc.to);
    };
    std::sort(arcs.begin(), arcs.end(), [&](const WordArc& a, const WordArc& b) {
      return kind(a) != kind(b) ? kind(a) < kind(b) : a.log_weight > b.log_weight;
    });
    for (auto arc = arcs.begin(); arc != arcs.end();) {
      const WordArc best = *arc;
      Group targets;
      for (; arc != arcs.end() && kind(*arc) == kind(best); ++arc) {
        targets.push_back({arc->to, arc->log_weight - best.log_weight});
      }
      const int to = is_twig(best.to) ? add_group(std::move(targets)) : junction(best.to);
      result_.arcs.push_back({best.from, to, best.word, best.log_weight});
    }
  }

  const WordGraph& graph_;
  ArcIndex leaving_;
  std::vector<int> ways_in_;
  std::vector<int> renumbered_;
  std::queue<Group> groups_;  // of the new nodes that have no arcs yet, in their order
  WordGraph result_;
};

}  // namespace

void remove_useless_nodes(WordGraph& graph) {
  GraphWalk reached(graph, GraphWalk::kForward, GraphWalk::kAllArcs);
  GraphWalk ending(graph, GraphWalk::kBackward, GraphWalk::kAllArcs);
  const auto nothing = [](int /*node*/) {};
  reached.from(0, nothing);
  for (int node = 0; node < graph.nodes(); ++node) {
    if (graph.final_log_weights[node] > kImpossible) ending.from(node, nothing);
  }
  const auto useful = [&](int node) { return reached.visited(node) && ending.visited(node); };
  std::vector<int> renumbered(graph.nodes());
  std::vector<float> finals;
  for (int node = 0; node < graph.nodes(); ++node) {
    renumbered[node] = count(finals);
    if (node == 0 || useful(node)) finals.push_back(graph.final_log_weights[node]);
  }
  graph.final_log_weights = std::move(finals);
  std::erase_if(graph.arcs,
                [&](const WordArc& arc) { return !useful(arc.from) || !useful(arc.to); });
  for (WordArc& arc : graph.arcs) {
    arc.from = renumbered[arc.from];
    arc.to = renumbered[arc.to];
  }
}

void remove_unused_words(WordGraph& graph) {
  std::vector<bool> used(graph.words.size());
  for (const WordArc& arc : graph.arcs) {
    if (!is_wordless(arc)) used[arc.word] = true;
  }
  std::vector<int> renumbered(graph.words.size());
  int kept = 0;
  for (int word = 0; word < count(used); ++word) {
    if (!used[word]) continue;
    graph.words[kept].swap(graph.words[word]);
    graph.origins[kept].swap(graph.origins[word]);
    renumbered[word] = kept++;
  }
  graph.words.resize(kept);
  graph.origins.resize(kept);
  for (WordArc& arc : graph.arcs) {
    if (!is_wordless(arc)) arc.word = renumbered[arc.word];
  }
}

WordGraph simplified(const WordGraph& graph) {
  WordGraph result = PrefixSharer(graph).run();
  merge_wordless_cycles(result);
  bypass_wordless_nodes(result);
  remove_useless_nodes(result);
  remove_unused_words(result);
  return result;
}

}  // namespace bakis
