#include "bakis/corpora/manifest.hpp"
#include "fuzz.hpp"

void bakis::fuzz::try_input(std::string_view bytes) {
  for (const Utterance& utterance : parse_manifest(clean_text(bytes, "input"), "set/input")) {
    require(utterance.end_seconds != utterance.start_seconds);
    spell_numerals(utterance.words);
  }
}
