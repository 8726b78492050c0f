#include <doctest/doctest.h>

#include "bakis/recognizer/model/model_file.hpp"
#include "bakis/training/adapt.hpp"
#include "errors.hpp"
#include "takes.hpp"

namespace bakis {
namespace {

std::string hear_new_take(const Model& model, std::string_view script,
                          const RecognizerOptions& options = {}) {
  return test::hear(model, test::Takes::take(script, 777), options);
}

TEST_CASE("one take each of two words gives a model that rejects other words and noise") {
  test::Takes takes;
  takes.add(test::Takes::take("goodbye", 1), "وداعا");
  takes.add(test::Takes::take("7", 2), "七");
  const Model model(decode_model(encode_model(takes.train({}).data())));
  CHECK(model.data().recipe == "few-takes");
  CHECK(hear_new_take(model, "7 goodbye 7") == "七 وداعا 七");
  for (const char* other : {"2", "4", "8", "number"}) CHECK(hear_new_take(model, other) == "<unk>");
  CHECK(test::hear(model, test::Samples(test::kRate)) == "");
  CHECK(test::hear(model, test::with_hiss(test::Samples(test::kRate), 0.05)) == "");
}

TEST_CASE("phrases that share a word are told apart, and are spotted amid other speech") {
  test::Takes takes;
  for (int n = 0; n < 3; ++n) {
    takes.add(test::Takes::take("2 1", n), "turn on");
    takes.add(test::Takes::take("2 4", n + 3), "turn off");
  }
  const Model model = takes.train({});
  CHECK(hear_new_take(model, "2 1") == "turn on");
  CHECK(hear_new_take(model, "2 4", {.grammar = Grammar::parse("turn on\nturn off")}) ==
        "turn off");
  CHECK(hear_new_take(model, "goodbye 6 2 4 number", {.spot = true}) == "turn | off");
}

TEST_CASE("borrowed features give the same result however the samples are cut") {
  test::Takes takes;
  takes.add_digits("35", 1);
  Recognizer recognizer(takes.train({}));
  const test::Samples samples = test::say("5 3");
  const std::vector<Result> whole = recognizer.recognize(samples, {test::kRate});
  REQUIRE(test::written(whole) == "53");
  for (const int chunk : {1, 1390}) {
    std::vector<Result> results;
    for (int first = 0; first < count(samples); first += chunk) {
      const auto part = std::span(samples).subspan(first, std::min(chunk, count(samples) - first));
      std::ranges::move(recognizer.push(part), std::back_inserter(results));
    }
    std::ranges::move(recognizer.finish(), std::back_inserter(results));
    CHECK((results == whole));
  }
}

TEST_CASE("adapting any kind of model makes the new voice score better, and keeps every word") {
  const auto low_voice = [](std::string_view digit, int number) {
    return resample(test::Takes::take(digit, number), 72, 100);
  };
  test::Takes original;
  original.add_digits("1269", 3);
  test::Takes changed;
  for (int n = 0; n < 2; ++n) {
    for (const char* digit : {"1", "2", "6"}) changed.add(low_voice(digit, n), digit);
  }
  // By how much the right word beats the best other.
  const auto margin = [&](const Model& model) {
    Recognizer recognizer(model, {.length = Length{1, 1}, .reject = false, .forward_scores = true});
    double total = 0;
    for (const char* digit : {"1", "2", "6"}) {
      auto ranked = recognizer.recognize(low_voice(digit, 50), {test::kRate}).front().alternatives;
      const auto right =
          std::ranges::find(ranked, spell_numerals(split_words(digit)), &Alternative::words);
      REQUIRE((right != ranked.end()));
      total += right->log_score - ranked[right == ranked.begin() ? 1 : 0].log_score;
    }
    return total;
  };
  for (const Model& model : {Model::load(), Model::load("digits-classic"), original.train({}),
                             original.train({.recipe = Recipe::gmm})}) {
    CAPTURE(model.data().recipe);
    const Model adapted = adapt(model, changed.corpus);
    CHECK(margin(adapted) > margin(model));
    CHECK(hear_new_take(adapted, "9", {.length = Length{1, 1}, .reject = false}) == "9");
  }
}

TEST_CASE("adaptation names a word that the model lacks, with its line") {
  test::Takes takes;
  takes.add(test::Takes::take("goodbye", 1), "goodbye");
  CHECK(test::error_from([&] { adapt(Model::load(), takes.corpus); }) ==
        "set.tsv:2: the model has no word 'goodbye'");
}

}  // namespace
}  // namespace bakis
