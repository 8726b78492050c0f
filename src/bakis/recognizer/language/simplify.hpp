#pragma once

#include "bakis/recognizer/language/word_graph.hpp"

namespace bakis {

/// Removes what lies on no path from the start to a final node. The start always stays.
void remove_useless_nodes(WordGraph& graph);

/// Removes the words that no arc says, and renumbers the rest.
void remove_unused_words(WordGraph& graph);

/// A graph of the same strings that is cheaper to search: branches that begin alike share their
/// arcs, and wordless arcs are few and form no cycle, even if those of `graph` do. It is never
/// larger, which determinization cannot promise. Each string keeps the weight of its best path,
/// except that weights on a wordless cycle are dropped.
WordGraph simplified(const WordGraph& graph);

}  // namespace bakis
