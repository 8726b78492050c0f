#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "bakis/recognizer/language/jsgf/scope.hpp"
#include "bakis/recognizer/language/word_graph.hpp"

namespace bakis::jsgf {

/// A grammar as it was written, with a copy of each rule wherever it is used. Wordless arcs may
/// form cycles.
struct Expanded {
  WordGraph graph;
  std::vector<std::string> tags;
  std::unordered_map<int, int> tag_of_arc;
};

/// Any one of the main grammar's public rules. Throws Error for a rule that is not defined,
/// recursion other than on the right, or a grammar past the limits.
Expanded expand(Scope& scope);

}  // namespace bakis::jsgf
