#include <doctest/doctest.h>

#include "bakis/recognizer/alignment.hpp"
#include "bakis/recognizer/language/ngram.hpp"
#include "bakis/recognizer/model/model_file.hpp"
#include "errors.hpp"
#include "takes.hpp"

namespace bakis {
namespace {

constexpr std::string_view kDigitsButNine = R"(zero Z IH R OW
zero(2) Z IY R OW
one W AH N
two T UW
three TH R IY
four F AO R
five F AY V
six S IH K S
seven S EH V AH N
eight EY T
)";

/// Phones learned from all digits but nine.
struct PhoneTraining : test::Takes {
  TrainingOptions options;

  PhoneTraining() {
    add_digits("012345678", 4);
    options = {
        .recipe = Recipe::gmm, .lexicon = folder.write("digits.dic", kDigitsButNine), .threads = 1};
  }
};

const Model& phone_model() {
  static const Model model = [] {
    PhoneTraining training;
    return training.train(training.options);
  }();
  return model;
}

TEST_CASE_FIXTURE(PhoneTraining, "phone models are the same for any thread count and list order") {
  options.threads = 3;
  Random(1).shuffle(corpus);
  CHECK((encode_model(train(options).data()) == encode_model(phone_model().data())));
  CHECK(test::hear(phone_model(), test::say("8 0 3 6 1")) == "80361");
}

TEST_CASE_FIXTURE(PhoneTraining,
                  "the neural recipe learns phones, and takes a small lexicon's other words") {
  options.recipe = Recipe::neural;
  options.epochs = 30;
  options.lexicon =
      folder.write("more.dic", std::string(kDigitsButNine) + "nine N AY N\nbee B IY\n");
  const Model model = train(options);
  CHECK(join_words(model.words()) == "eight five four nine one seven six three two zero");
  CHECK(test::hear(model, test::say("6 2"), {.length = Length{2, 2}, .reject = false}) == "62");
}

TEST_CASE_FIXTURE(PhoneTraining, "a transcript's word without a pronunciation gives its line") {
  add_digits("9", 1);
  CHECK(test::error_from([&] { train(options); }) ==
        "set.tsv:38: " + options.lexicon.string() + " has no pronunciation for 'nine'");
}

TEST_CASE("a word that was never heard is recognized from its pronunciation") {
  const test::TempFolder folder;
  RecognizerOptions options{
      .length = Length{1, 1},
      .lexicon = folder.write("a.dic", "fourteen F AO R T IY N\nfeet F IY T\n"),
      .reject = false};
  CHECK(test::hear(phone_model(), test::say("14"), options) == "fourteen");

  options.length.reset();
  options.lexicon = "/usr/share/pocketsphinx/model/en-us/cmudict-en-us.dict";
  CHECK(test::error_from([&] {
          Recognizer(phone_model(), options);
        }).ends_with("over 20000 words; choose some with a grammar or a language model"));
  options.grammar = Grammar::parse("sixty\nseventy\nforty");
  CHECK(test::hear(phone_model(), test::say("60"), options) == "sixty");

  options.grammar.reset();
  options.lexicon = folder.write("b.dic", "nine N AY N\nbee B IY\n");
  CHECK(test::error_from([&] {
          Recognizer(phone_model(), options);
        }).starts_with(options.lexicon.string() + ":2: the model has no phone 'B'"));
}

TEST_CASE("a language model chooses between words that sound the same") {
  const test::TempFolder folder;
  std::vector<std::vector<std::string>> transcripts(20, split_words("one too"));
  transcripts.resize(40, split_words("six two"));
  transcripts.push_back({"banana"});
  std::string note;
  const RecognizerOptions options{
      .language_model = folder.write("lm.arpa", format_arpa(estimate_bigram(transcripts))),
      .lexicon = folder.write("a.dic", "too T UW\n"),
      .note = [&](std::string_view text) { note = text; },
      .reject = false};
  CHECK(test::hear(phone_model(), test::say("1 2 _1500 6 2"), options) == "1 too | 62");
  CHECK(note.ends_with("no pronunciation for 'banana'; 1 of the 5 words are left out"));
  CHECK(Recognizer(phone_model(), options)
            .recognize(test::Samples(4000), {test::kRate})
            .at(0)
            .status == Status::no_speech);
}

TEST_CASE("alignment gives the phones of each word, end to end") {
  const std::vector<AlignedWord> words =
      align(phone_model(), test::say("6 7"), split_words("six seven"));
  std::string phones;
  for (const AlignedWord& word : words) {
    double time = word.start;
    for (const Interval& phone : word.phones) {
      phones += phone.label + " ";
      CHECK(phone.start == std::exchange(time, phone.end));
      CHECK(phone.end > phone.start);
    }
    CHECK(time == word.end);
  }
  CHECK(phones == "S IH K S S EH V AH N ");
  CHECK(std::abs(words.at(1).start - (0.48 + 1.0 * count(test::prompt("6")) / test::kRate)) < 0.1);
}

}  // namespace
}  // namespace bakis
