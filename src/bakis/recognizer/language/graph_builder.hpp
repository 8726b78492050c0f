#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "bakis/recognizer/language/word_graph.hpp"
#include "bakis/support/text.hpp"

namespace bakis {

/// A graph under construction, which numbers its words as they are first used.
class GraphBuilder {
 public:
  WordGraph graph;

  int word_id(std::string_view word, const Place& origin = {}) {
    const auto [entry, added] = ids_.try_emplace(std::string(word), static_cast<int>(ids_.size()));
    if (added) {
      graph.words.emplace_back(word);
      graph.origins.push_back(origin.line > 0 ? origin.str() : "");
    }
    return entry->second;
  }

 private:
  std::unordered_map<std::string, int> ids_;
};

}  // namespace bakis
