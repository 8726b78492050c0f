#include "bakis/recognizer/language/lexicon.hpp"
#include "fuzz.hpp"

void bakis::fuzz::try_input(std::string_view bytes) {
  const Lexicon lexicon = Lexicon::parse(bytes, "input");
  for (const std::string& word : lexicon.words()) require(!lexicon.find(word).at(0).phones.empty());
}
