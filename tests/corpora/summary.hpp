#pragma once

#include <string>

#include "bakis/corpora/corpus.hpp"
#include "bakis/support/text.hpp"

namespace bakis::test {

/// "file name/speaker/words;" for each utterance.
inline std::string summary(const Corpus& corpus) {
  std::string text;
  for (const Utterance& utterance : corpus) {
    text += utterance.audio.filename().string() + "/" + utterance.speaker + "/";
    text += join_words(utterance.words) + ";";
  }
  return text;
}

}  // namespace bakis::test
