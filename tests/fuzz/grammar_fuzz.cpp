#include "bakis/recognizer/grammar.hpp"
#include "bakis/recognizer/language/graphs.hpp"
#include "fuzz.hpp"

void bakis::fuzz::try_input(std::string_view bytes) {
  const Grammar grammar = Grammar::parse(bytes);
  const std::vector<std::string> phrase = {grammar.graph().words.front()};
  grammar.tags(phrase);
  require(!accepts(without(grammar.graph(), {phrase}), phrase));
}
