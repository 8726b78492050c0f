#include <doctest/doctest.h>

#include "bakis/recognizer/model/model_file.hpp"
#include "errors.hpp"
#include "takes.hpp"

namespace bakis {
namespace {

using test::Takes;

/// Of `takes` new takes of each digit, those that isolated-word recognition gets wrong.
int isolated_errors(const Model& model, std::string_view digits, int takes, double hiss = 0) {
  Recognizer recognizer(model, {.length = Length{1, 1}, .reject = false});
  int errors = 0;
  for (const char digit : digits) {
    for (int n = 0; n < takes; ++n) {
      const test::Samples take = test::with_hiss(Takes::take({&digit, 1}, 9000 + n), hiss);
      errors +=
          test::written(recognizer.recognize(take, {test::kRate})) == std::string{digit} ? 0 : 1;
    }
  }
  return errors;
}

void check_recipe(TrainingOptions options) {
  Takes takes;
  takes.add_digits("126", 5);
  takes.add(Takes::take("6 1 2", 1), "612");
  takes.add(Takes::take("goodbye", 2), "");
  options.threads = 1;
  const Model model = takes.train(options);
  CHECK(join_words(model.words()) == "one six two");
  CHECK(isolated_errors(model, "126", 3) == 0);
  CHECK(test::hear(model, test::say("2 6 6 1"), {.reject = false}) == "2661");

  options.threads = 3;
  Random(1).shuffle(takes.corpus);
  CHECK((encode_model(takes.train(options).data()) == encode_model(model.data())));
}

TEST_CASE("each recipe learns, and the same for any thread count and list order") {
  SUBCASE("classic") { check_recipe({.recipe = Recipe::classic, .codebook_size = 64}); }
  SUBCASE("gmm") { check_recipe({.recipe = Recipe::gmm}); }
  SUBCASE("few takes") { check_recipe({.recipe = Recipe::few_takes}); }
  SUBCASE("gmm on LPC") {
    check_recipe({.recipe = Recipe::gmm, .features = FeatureKind::lpc_cepstra});
  }
  SUBCASE("neural") { check_recipe({.recipe = Recipe::neural, .epochs = 60}); }
}

TEST_CASE("one, three or two hundred untrimmed takes a word give a model, and more are no worse") {
  for (const Recipe recipe : {Recipe::classic, Recipe::gmm, Recipe::few_takes}) {
    int before = 12;  // of 24; a guess gets 16 wrong
    for (const int each : {1, 3, 200}) {
      Takes takes;
      takes.add_digits("159", each);
      const int errors = isolated_errors(takes.train({.recipe = recipe}), "159", 8, 4e-3);
      CHECK(errors <= std::exchange(before, errors));
    }
    CHECK(before == 0);
  }
}

TEST_CASE("the training takes are recognized on the live path") {
  for (const Recipe recipe : {Recipe::classic, Recipe::gmm, Recipe::few_takes}) {
    Takes takes;
    takes.add_digits("0123456789", 4);
    Recognizer recognizer(takes.train({.recipe = recipe}));
    recognizer.start({48000});
    for (const Utterance& utterance : takes.corpus) {
      test::Samples samples = read_audio(utterance, test::kRate);
      std::ranges::copy(test::with_hiss(test::splice("_1000")), std::back_inserter(samples));
      CHECK(test::written(recognizer.push(resample(samples, test::kRate, 48000))) ==
            utterance.words[0]);
    }
  }
}

TEST_CASE("a silent or too short take is named and skipped, unless it is a word's last") {
  for (const Recipe recipe : {Recipe::classic, Recipe::gmm, Recipe::few_takes}) {
    Takes takes;
    takes.add_digits("17", 3);
    test::Samples stub = test::prompt("1");
    stub.resize(480);
    takes.add(test::Samples(test::kRate), "1");
    takes.add(test::with_hiss(test::Samples(test::kRate)), "7");
    takes.add(stub, "7 7");
    CHECK(isolated_errors(takes.train({.recipe = recipe}), "17", 2) == 0);
    for (const char* note : {"skipped 6.wav: it is silent", "skipped 7.wav: it is silent",
                             "skipped 8.wav: it is too short for its words"})
      CHECK_MESSAGE(std::ranges::count(takes.notes, note) == 1, std::string(note));

    for (const int bad : {6, 8}) {
      const auto words = std::exchange(takes.corpus[bad].words, split_words("7 7 9"));
      CHECK(test::error_from([&] { takes.train({.recipe = recipe}); }) ==
            "no usable recording of the word 'nine'");
      takes.corpus[bad].words = words;
    }
  }
}

TEST_CASE("words outside the chosen vocabulary are learned as speech to reject") {
  Takes takes;
  takes.add_digits("1267", 6);
  const Model model = takes.train({.recipe = Recipe::gmm,
                                   .words = {"One", "two"},
                                   .aliases = {{"seven", "two"}},
                                   .threshold = 0.25});
  CHECK(model.data().calibration.threshold == 0.25F);
  CHECK(join_words(model.words()) == "one two");
  CHECK(test::hear(model, test::say("1")) == "1");
  CHECK(test::hear(model, test::say("6")) == "<unk>");
}

TEST_CASE("synthetic speech is learned from, but never held out") {
  Takes takes;
  takes.add_digits("16", 6);
  Takes made;
  made.add_digits("2", 12);
  const Model model = takes.train({.recipe = Recipe::gmm, .synthetic = made.corpus});
  CHECK(isolated_errors(model, "126", 2) == 0);
  CHECK(model.data().provenance.starts_with("12 recordings"));
  CHECK(takes.notes.back() == "on held-out recordings: 0 errors in 2 words");
}

TEST_CASE("a word that is never said alone is doubted when it is heard alone") {
  Takes takes;
  takes.add_digits("16", 6);
  for (int n = 0; n < 6; ++n) takes.add(Takes::take("1 2 6", n), "126");
  const ModelData model = takes.train({.recipe = Recipe::gmm}).data();
  const auto alone = [&](const char* word) {
    return model.calibration.word_biases[model.inventory.find(word)].alone;
  };
  CHECK(alone("one") == 0);
  CHECK(alone("two") == doctest::Approx(std::log(0.005 / 0.5)));
}

TEST_CASE("one long recording with uneven pauses trains from a flat start") {
  Random random(1);
  std::string script;
  std::string text;
  for (int n = 0; n < 200; ++n) {
    text += static_cast<char>('0' + random.below(10));
    script += fmt::format("{} _{} ", text.back(), n < 50 ? 700 : 50);
  }
  Takes takes;
  takes.add(test::with_hiss(test::splice(script)), text);
  const Model model = takes.train({.recipe = Recipe::gmm, .mixtures = 1});
  // One recording shows only once how a word sounds before the level is known, so the first is
  // spare.
  const std::string heard =
      test::hear(model, test::say("5 0 1 2 3 4 5 6 7 8 9"), {.reject = false});
  CHECK_MESSAGE(heard.ends_with("0123456789"), heard);
}

TEST_SUITE("corpora") {
  TEST_CASE("classic and gmm models of fsdd-train get 99% of fsdd-dev right") {
    const Corpus corpus = read_corpus(test::corpora() / "fsdd-train.tsv");
    const Corpus dev = read_corpus(test::corpora() / "fsdd-dev.tsv");
    REQUIRE(dev.size() == 200);
    for (const auto& [recipe, allowed] : {std::pair{Recipe::classic, 2}, {Recipe::gmm, 1}}) {
      Recognizer recognizer(train(corpus, {.recipe = recipe}),
                            {.length = Length{1, 1}, .reject = false});
      int errors = 0;
      for (const Utterance& utterance : dev)
        errors += recognizer.recognize(utterance.audio).at(0).text() == join_words(utterance.words)
                      ? 0
                      : 1;
      CHECK(errors <= allowed);
    }
  }
}

}  // namespace
}  // namespace bakis
