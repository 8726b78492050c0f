#include <cstddef>
#include <cstdint>
#include <string_view>

#include "bakis/evaluation/hypothesis_file.hpp"
#include "bakis/evaluation/word_errors.hpp"
#include "bakis/support/error.hpp"

// Any bytes are either scored or refused with an Error.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace bakis;
  const Corpus corpus = {{"a", "x/a.wav", "ann", {"one", "two"}, "set:2"},
                         {"y/a.wav", "y/a.wav", "bob", {}, "set:3"}};
  try {
    const auto lines = parse_hypotheses({reinterpret_cast<const char*>(bytes), size}, "fuzz");
    for (const Hypothesis& hypothesis : match_hypotheses(lines, corpus, "fuzz").hypotheses) {
      if (count_errors(align_words(corpus[0].words, hypothesis.words)).words != 2) __builtin_trap();
    }
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
