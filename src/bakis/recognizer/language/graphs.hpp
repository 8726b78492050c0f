#pragma once

#include <span>
#include <string>
#include <vector>

#include "bakis/recognizer/language/check_digit.hpp"
#include "bakis/recognizer/language/paths.hpp"
#include "bakis/recognizer/language/word_graph.hpp"

namespace bakis {

inline constexpr int kLongestWordString = 100;

/// One or more of `words`, in any order. All weights are 0, as in the next two.
WordGraph word_loop(std::span<const std::string> words);

/// From `shortest` to `longest` of `words`. Throws Error unless
/// 1 <= shortest <= longest <= kLongestWordString.
WordGraph word_strings(std::span<const std::string> words, int shortest, int longest);

/// `words` in their order, and nothing else.
WordGraph word_sequence(std::span<const std::string> words);

/// The same strings with the same weights, less `strings`. Words keep their indices. If nothing
/// is left, the result is a start node that is not final and has no arcs.
WordGraph without(const WordGraph& graph, const std::vector<std::vector<std::string>>& strings);

}  // namespace bakis
