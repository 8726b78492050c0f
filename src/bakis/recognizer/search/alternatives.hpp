#pragma once

#include <functional>

#include "bakis/recognizer/search/search.hpp"

namespace bakis {

/// Hands over the best path of each different word string that `graph` allows, best first, until
/// `take` returns false or none is left. Each comes from a search of the graph less the strings
/// before it, so the list is as exact as the search.
void for_each_alternative(const WordGraph& graph, const Inventory& inventory,
                          const SearchSettings& settings, MatrixView<const float> scores,
                          bool garbage, const std::function<bool(const Decoding&)>& take);

/// log P(O | silence, word, silence) over all paths for each word, best first, with its index.
std::vector<std::pair<double, int>> rank_by_likelihood(const Inventory& inventory,
                                                       MatrixView<const float> scores);

}  // namespace bakis
