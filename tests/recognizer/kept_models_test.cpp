#include <doctest/doctest.h>

#include "speech.hpp"

namespace bakis {
namespace {

// The files come from scripts/make-kept-models. The speech is Asterisk's, by Allison Smith
// (CC BY-SA 3.0).
TEST_CASE("models of the first release load, and hear the same words") {
  for (const std::string name : {"classic", "gmm", "phones", "neural", "few-takes"}) {
    CAPTURE(name);
    const Model model = Model::load(BAKIS_SOURCE_DIR "/tests/recognizer/kept/" + name + ".bakis");
    CHECK(join_words(model.words()) == "one six two");
    CHECK(test::hear(model, test::say("2 6 1 1 6"), {.reject = false}) == "26116");
  }
}

}  // namespace
}  // namespace bakis
