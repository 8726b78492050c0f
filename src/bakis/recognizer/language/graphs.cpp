#include "bakis/recognizer/language/graphs.hpp"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "bakis/recognizer/language/graph_builder.hpp"
#include "bakis/recognizer/language/simplify.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/matrix.hpp"

namespace bakis {
namespace {

/// A node of the prefix tree of the strings to leave out.
struct BannedPrefix {
  std::map<int, int> next;
  bool whole = false;
};

std::vector<BannedPrefix> banned_prefixes(const WordGraph& graph,
                                          const std::vector<std::vector<std::string>>& strings) {
  std::vector<BannedPrefix> tree(1);
  for (const auto& words : strings) {
    const auto ids = word_ids(graph, words);
    if (!ids) continue;
    int prefix = 0;
    for (const int word : *ids) {
      prefix = tree[prefix].next.try_emplace(word, count(tree)).first->second;
      if (prefix == count(tree)) tree.emplace_back();
    }
    tree[prefix].whole = true;
  }
  return tree;
}

}  // namespace

WordGraph word_loop(std::span<const std::string> words) {
  WordGraph graph = word_strings(words, 1, 1);
  graph.arcs.push_back({1, 0, WordGraph::kNoWord, 0});
  return graph;
}

WordGraph word_strings(std::span<const std::string> words, int shortest, int longest) {
  if (shortest < 1 || longest < shortest || longest > kLongestWordString) {
    throw Error(fmt::format("a length must be from 1 to {} words, the shortest first; got {}-{}",
                            kLongestWordString, shortest, longest));
  }
  GraphBuilder builder;
  for (const std::string& word : words) builder.word_id(word);
  WordGraph& graph = builder.graph;
  graph.add_node();
  for (int length = 1; length <= longest; ++length) {
    graph.add_node(length >= shortest ? 0 : kImpossible);
    for (int word = 0; word < count(graph.words); ++word) {
      graph.arcs.push_back({length - 1, length, word, 0});
    }
  }
  return std::move(graph);
}

WordGraph word_sequence(std::span<const std::string> words) {
  GraphBuilder builder;
  for (const std::string& word : words) {
    const int from = builder.graph.add_node();
    builder.graph.arcs.push_back({from, from + 1, builder.word_id(word), 0});
  }
  builder.graph.add_node(0);
  return std::move(builder.graph);
}

// While the words so far begin a banned string, a path runs through copies of the nodes, one for
// each such prefix. Its first other word takes it into the graph as it was.
WordGraph without(const WordGraph& graph, const std::vector<std::vector<std::string>>& strings) {
  const std::vector<BannedPrefix> tree = banned_prefixes(graph, strings);
  const ArcIndex leaving(graph);
  WordGraph result{graph.words, graph.origins, graph.arcs, {kImpossible}};
  for (const float weight : graph.final_log_weights) result.add_node(weight);
  for (WordGraph::Arc& arc : result.arcs) {
    ++arc.from;
    ++arc.to;
  }

  using NodeAndPrefix = std::pair<int, int>;
  std::map<NodeAndPrefix, int> copies = {{{0, 0}, 0}};
  std::vector<NodeAndPrefix> pending = {{0, 0}};
  const auto copy_of = [&](int node, int prefix) {
    const auto [entry, added] = copies.try_emplace({node, prefix}, result.nodes());
    if (added) {
      result.add_node();
      pending.emplace_back(node, prefix);
    }
    return entry->second;
  };
  while (!pending.empty()) {
    const auto [node, prefix] = pending.back();
    pending.pop_back();
    const int from = copy_of(node, prefix);
    if (!tree[prefix].whole) result.final_log_weights[from] = graph.final_log_weights[node];
    for (const int a : leaving[node]) {
      const WordGraph::Arc& arc = graph.arcs[a];
      const auto longer = tree[prefix].next.find(arc.word);
      const int to = arc.word == WordGraph::kNoWord      ? copy_of(arc.to, prefix)
                     : longer != tree[prefix].next.end() ? copy_of(arc.to, longer->second)
                                                         : arc.to + 1;
      result.arcs.push_back({from, to, arc.word, arc.log_weight});
    }
  }
  remove_useless_nodes(result);
  return result;
}

}  // namespace bakis
