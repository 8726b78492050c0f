#include "bakis/recognizer/language/ngram.hpp"
#include "fuzz.hpp"

void bakis::fuzz::try_input(std::string_view bytes) {
  const NgramModel model = parse_arpa(bytes, "input");
  const WordGraph graph = to_graph(model);
  for (const WordGraph::Arc& arc : graph.arcs) require(arc.log_weight > kImpossible);
  parse_arpa(format_arpa(model), "output");
}
