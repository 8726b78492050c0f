#include "bakis/recognizer/grammar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "bakis/recognizer/language/jsgf/expand.hpp"
#include "bakis/recognizer/language/paths.hpp"
#include "bakis/recognizer/language/simplify.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/files.hpp"

namespace bakis {
namespace {

jsgf::Expanded expand_text(std::string_view bytes, const std::filesystem::path& path) {
  jsgf::Scope scope(bytes, path);
  return jsgf::expand(scope);
}

bool has_word(const WordGraph& graph, std::string_view word) {
  return std::ranges::find(graph.words, word) != graph.words.end();
}

/// Turns each arc for a numeral's 0 into one for "zero", and adds one for "oh" at the end.
/// Unless the grammar names it, "oh" has no origin, which lets a model do without it.
const WordGraph& spell_zeros(WordGraph& graph) {
  if (!has_word(graph, jsgf::kNumeralZero)) return graph;
  const auto index = [&](std::string_view word) {
    return static_cast<int>(std::ranges::find(graph.words, word) - graph.words.begin());
  };
  const int numeral = index(jsgf::kNumeralZero);
  for (const std::string_view word : {"zero", "oh"}) {
    if (has_word(graph, word)) continue;
    graph.words.emplace_back(word);
    graph.origins.push_back(word == "oh" ? "" : graph.origins[numeral]);
  }
  const int zero = index("zero");
  const int oh = index("oh");
  for (std::size_t n = 0, arcs = graph.arcs.size(); n < arcs; ++n) {
    if (graph.arcs[n].word != numeral) continue;
    graph.arcs[n].word = zero;
    graph.arcs.push_back(graph.arcs[n]);
    graph.arcs.back().word = oh;
  }
  remove_unused_words(graph);
  return graph;
}

}  // namespace

/// Simplifying merges branches whose tags differ, so tags are read from the graph as written.
struct Grammar::Compiled {
  Compiled(std::string_view bytes, const std::filesystem::path& path)
      : written(expand_text(bytes, path)),
        graph(simplified(written.graph)),
        leaving(spell_zeros(graph)) {
    if (graph.words.empty()) throw Error(path.string() + ": the grammar allows no phrase");
    if (written.tags.empty()) written = {};
    spell_zeros(written.graph);
  }

  jsgf::Expanded written;
  WordGraph graph;
  ArcIndex leaving;
};

Grammar::Grammar(std::shared_ptr<const Compiled> compiled) : compiled_(std::move(compiled)) {}

Grammar Grammar::load(const std::filesystem::path& file) {
  return Grammar(std::make_shared<const Compiled>(read_file(file, jsgf::kMostFileBytes), file));
}

Grammar Grammar::parse(std::string_view text) {
  if (text.size() > jsgf::kMostFileBytes) {
    throw Error(fmt::format("grammar: larger than the limit of {} bytes", jsgf::kMostFileBytes));
  }
  return Grammar(std::make_shared<const Compiled>(text, "grammar"));
}

bool Grammar::accepts(std::span<const std::string> words) const {
  return best_path(compiled_->graph, compiled_->leaving, words).has_value();
}

std::vector<std::string> Grammar::tags(std::span<const std::string> words) const {
  const jsgf::Expanded& written = compiled_->written;
  std::vector<std::string> tags;
  const auto path = best_path(written.graph, ArcIndex(written.graph), words);
  if (!path) return tags;
  for (const int arc : path->arcs) {
    const auto tag = written.tag_of_arc.find(arc);
    if (tag != written.tag_of_arc.end()) tags.push_back(written.tags[tag->second]);
  }
  return tags;
}

const WordGraph& Grammar::graph() const { return compiled_->graph; }

}  // namespace bakis
