#include "bakis/recognizer/recognizer.hpp"

#include <doctest/doctest.h>

#include <thread>

#include "bakis/recognizer/language/check_digit.hpp"
#include "errors.hpp"
#include "speech.hpp"

namespace bakis {
namespace {

using test::kRate;
using test::say;

/// Pushes chunks of random sizes, and asks for partial results between them.
std::vector<Result> in_chunks(Recognizer& recognizer, std::span<const float> rest, int longest) {
  Random random(longest);
  std::vector<Result> results;
  recognizer.start({kRate});
  while (!rest.empty()) {
    const int size = std::min(random.below(longest + 1), count(rest));
    std::ranges::move(recognizer.push(rest.first(size)), std::back_inserter(results));
    if (random.chance(0.05)) recognizer.partial();
    rest = rest.subspan(size);
  }
  std::ranges::move(recognizer.finish(), std::back_inserter(results));
  return results;
}

TEST_CASE("results do not depend on chunks, on partial results or on earlier streams") {
  const test::Samples speech = say("_3500 4 0 7 _900 goodbye _2700 number 1 2 _300 9 _700 5 8");
  for (const std::string& name : Model::built_in_names()) {
    for (const RecognizerOptions& options :
         std::vector<RecognizerOptions>{{},
                                        {.length = Length{3, 3}, .segment = true},
                                        {.length = Length{1, 9}},
                                        {.spot = true}}) {
      Recognizer recognizer(Model::load(name), options);
      const std::vector<Result> first = recognizer.recognize(speech, {kRate});
      CHECK(first.front().start > 3.7);
      for (const int longest : {7, 300, 20000}) {
        recognizer.push(test::scaled(say("6 3"), 3));  // a stream that is abandoned
        CHECK_MESSAGE(in_chunks(recognizer, speech, longest) == first, name, " in chunks of ",
                      longest);
      }
      recognizer.recognize(say("8"), {16000});
      CHECK(recognizer.recognize(speech, {kRate}) == first);
    }
  }
}

TEST_CASE("words carry their times, in a long stream too") {
  const std::vector<Result> results =
      Recognizer().recognize(test::with_hiss(test::splice("_9000 4 _400 9 _500")), {kRate});
  REQUIRE(test::written(results) == "49");
  double start = 9;
  for (const Word& word : results[0].words) {
    const double end = start + 1.0 * count(test::prompt(word.text == "four" ? "4" : "9")) / kRate;
    CHECK(std::abs(word.start - start) < 0.15);
    CHECK(std::abs(word.end - end) < 0.2);
    start = end + 0.4;
  }
}

TEST_CASE("a stream without samples or speech gives one empty result") {
  Recognizer recognizer;
  CHECK(test::error_from([&] { recognizer.finish(); }).starts_with("call start()"));
  for (const int samples : {0, 1, 100, 5 * kRate}) {
    const std::vector<Result> results = recognizer.recognize(test::Samples(samples), {kRate});
    REQUIRE(results.size() == 1);
    CHECK(results[0].status == Status::no_speech);
    CHECK(results[0].end == 1.0 * samples / kRate);
  }
}

TEST_CASE("partial results grow while the utterance is under way") {
  Recognizer recognizer;
  recognizer.start({kRate});
  CHECK(recognizer.partial().status == Status::no_speech);
  CHECK(recognizer.push(say("4")).empty());
  CHECK(recognizer.partial().written() == "4");
  recognizer.push(test::with_hiss(test::splice("7 _500")));
  CHECK(recognizer.partial().written() == "47");
  CHECK(test::written(recognizer.finish()) == "47");
  CHECK(recognizer.partial().words.empty());
}

TEST_CASE("a grammar can be switched between utterances and during one") {
  Recognizer recognizer;
  recognizer.start({kRate});
  const test::Samples phrase = say("1 2 _2500");
  CHECK(test::written(recognizer.push(phrase)) == "12");
  recognizer.set_grammar(Grammar::parse("79\n83"));
  CHECK(test::written(recognizer.push(phrase)) == "<unk>");

  CHECK(recognizer.push(say("1")).empty());
  recognizer.set_grammar(Grammar::parse("public <a> = 12 {dozen} | 79;"));
  const std::vector<Result> results = recognizer.push(test::with_hiss(test::splice("2 _1500")));
  REQUIRE(test::written(results) == "12");
  CHECK(results[0].tags == std::vector<std::string>{"dozen"});
  CHECK(results[0].start > 2.0 * count(phrase) / kRate);

  CHECK(test::error_from([&] { recognizer.set_grammar(Grammar::parse("1\nbanana")); }) ==
        "grammar:2: the model has no word 'banana'");
  CHECK(test::written(recognizer.push(say("7 9 _1000"))) == "79");
  recognizer.set_grammar(std::nullopt);
  CHECK(test::written(recognizer.push(say("4 _1000"))) == "4");
}

TEST_CASE("clones have the same options and streams of their own, on any thread") {
  Recognizer original(Model::load(), {.grammar = Grammar::parse("407\n958"), .alternatives = 2});
  const test::Samples speech = say("9 5 8");
  const std::vector<Result> expected = original.recognize(speech, {kRate});
  original.push(say("4 0"));
  std::vector<std::vector<Result>> results(3);
  std::vector<std::thread> threads;
  threads.reserve(results.size());
  for (std::vector<Result>& slot : results) {
    threads.emplace_back([&] { slot = original.clone().recognize(speech, {kRate}); });
  }
  for (std::thread& thread : threads) thread.join();
  for (const std::vector<Result>& result : results) CHECK(result == expected);
  original.push(say("7"));
  CHECK(test::written(original.finish()) == "407");
}

TEST_CASE("lost audio rejects the utterance that it touches, and no other") {
  Recognizer recognizer;
  recognizer.start({kRate});
  recognizer.push(say("4"));
  recognizer.mark_gap();
  const std::vector<Result> results = recognizer.push(test::with_hiss(test::splice("7 _1500")));
  REQUIRE(results.size() == 1);
  CHECK(results[0].reason == "audio was lost");
  CHECK(join_words(results[0].best_guess) == "four seven");
  recognizer.mark_gap();
  CHECK(test::written(recognizer.push(say("_1000 9 _1000"))) == "9");
  recognizer.mark_gap();
  CHECK(test::written(recognizer.push(say("2 _1000"))) == "<unk>");
  recognizer.mark_gap();
  CHECK(test::written(recognizer.recognize(say("2"), {kRate})) == "2");
}

TEST_CASE("alternatives and forward scores come best first") {
  const auto listed = [](const RecognizerOptions& options, std::string_view script) {
    const Result result = Recognizer(Model::load(), options).recognize(say(script), {kRate}).at(0);
    CHECK(join_words(result.alternatives.at(0).words) == result.text());
    CHECK(std::ranges::is_sorted(result.alternatives, std::greater(), &Alternative::log_score));
    return count(result.alternatives);
  };
  CHECK(listed({.alternatives = 5}, "4 9") == 5);
  CHECK(listed({.grammar = Grammar::parse("49\n45\n19"), .alternatives = 5}, "4 9") == 3);
  CHECK(listed({.length = Length{1, 1}, .forward_scores = true}, "7") ==
        count(Model::load().words()));
}

TEST_CASE("a check digit accepts a valid number, and does not mend a clearly wrong one") {
  const Model model = Model::load();
  for (const std::optional<Length>& length :
       {std::optional<Length>(), std::optional(Length{4, 4})}) {
    const RecognizerOptions options{.length = length, .check = Check::luhn};
    CHECK(test::hear(model, say("7 9 9 7"), {.length = length}) == "7997");
    CHECK(test::hear(model, say("4 2 4 2"), options) == "4242");
    for (const char* last : {"0", "1", "3", "4", "5", "6", "7", "8", "9"})
      CHECK(test::hear(model, say(std::string("4 2 4 ") + last), options) == "<unk>");
  }
  const Result forced =
      Recognizer(
          model,
          {.length = Length{4, 4}, .check = Check::luhn, .reject = false, .alternatives = 12})
          .recognize(say("4 2 4 9"), {kRate})
          .at(0);
  const auto valid = std::ranges::find_if(forced.alternatives, passes_luhn, &Alternative::words);
  CHECK(forced.text() == (valid == forced.alternatives.end() ? "<unk>" : join_words(valid->words)));
}

TEST_CASE("options that are out of range or do not go together are refused") {
  const Grammar grammar = Grammar::parse("1");
  for (const RecognizerOptions& options :
       std::vector<RecognizerOptions>{{.length = Length{4, 4}, .grammar = grammar},
                                      {.length = Length{5, 4}},
                                      {.length = Length{1, 101}},
                                      {.lexicon = "/usr/share/pocketsphinx/test/data/turtle.dic"},
                                      {.threshold = 1.5},
                                      {.grammar = grammar, .spot = true},
                                      {.alternatives = 1001},
                                      {.forward_scores = true},
                                      {.waits = {.open = 0}},
                                      {.beam = NAN},
                                      {.insertion_penalty = 1e30}}) {
    CHECK_THROWS_AS(Recognizer(Model::load(), options), Error);
  }
}

}  // namespace
}  // namespace bakis
