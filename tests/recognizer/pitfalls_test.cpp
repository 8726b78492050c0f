// Input on which recognizers are known to go wrong. Strings are spliced from one speaker's words,
// except for connected_digits().

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <numbers>

#include "bakis/recognizer/model/model_data.hpp"
#include "errors.hpp"
#include "speech.hpp"

namespace bakis {
namespace {

using test::Samples;

std::string heard(const Samples& samples, const RecognizerOptions& options = {}) {
  return test::hear(Model::load(), samples, options);
}

std::string heard(std::string_view script, const RecognizerOptions& options = {}) {
  return heard(test::say(script), options);
}

bool has_digits(const std::string& text) {
  return text.find_first_of("0123456789") != std::string::npos;
}

RecognizerOptions of_length(int words, bool segment = false) {
  return {.length = Length{words, words}, .segment = segment};
}

/// Four seconds of a function of time.
Samples synthesize(const std::function<double(double)>& wave) {
  Samples samples(std::size_t{4} * test::kRate);
  for (int n = 0; n < count(samples); ++n)
    samples[n] = static_cast<float>(wave(1.0 * n / test::kRate));
  return samples;
}

double sine(double cycles) { return std::sin(2 * std::numbers::pi * cycles); }

void check_no_digits(const Model& model, const Samples& sound) {
  for (const RecognizerOptions& options : {RecognizerOptions(), of_length(1)}) {
    for (const Result& result : Recognizer(model, options).recognize(sound, {test::kRate})) {
      CHECK_MESSAGE(result.status != Status::recognized, result.text());
      CHECK(std::isfinite(result.confidence + result.start + result.end));
    }
  }
}

Samples clipped(const Samples& speech) {
  Samples loud = test::scaled(speech, 3 / std::ranges::max(speech));
  for (float& sample : loud) sample = std::clamp(sample, -1.0F, 1.0F);
  return loud;
}

Samples drawn_out(int digit, double times) {
  const test::TempFolder folder;
  test::run(
      fmt::format("sox -R {} slow.wav tempo -s {}", test::spoken_digit(digit).string(), 1 / times),
      folder.path());
  return read_audio(folder / "slow.wav", test::kRate);
}

TEST_CASE("silence, hiss, hum, a tone and clicks give no digits") {
  Random random(1);
  const std::vector<std::pair<std::string, Samples>> sounds = {
      {"zeros", synthesize([](double) { return 0; })},
      {"offset", synthesize([](double) { return 0.3; })},
      {"hiss", synthesize([&](double) { return 1e-4 * random.normal(); })},
      {"loud hiss", synthesize([&](double) { return 0.2 * random.normal(); })},
      {"hum", synthesize([](double t) { return 0.1 * sine(50 * t) + 0.03 * sine(150 * t); })},
      {"tone", synthesize([](double t) { return 0.3 * sine(440 * t); })},
      {"clicks",
       synthesize([&](double) { return random.chance(5e-4) ? 0.8 : 1e-4 * random.normal(); })}};
  for (const std::string& name : Model::built_in_names()) {
    for (const auto& sound : sounds) {
      INFO(name, " on ", sound.first);
      check_no_digits(Model::load(name), sound.second);
    }
  }
}

TEST_CASE("beeps and breath give no digits") {
  const Model model = Model::load();
  check_no_digits(model, test::say("beep _300 beeperr _300 ascending-2tone"));
  Random random(1);
  double low = 0;
  check_no_digits(model, synthesize([&](double t) {
                    low = 0.8 * low + random.normal();
                    return low * (1e-4 + 0.01 * std::pow(std::max(-sine(t / 2), 0.0), 2));
                  }));
}

TEST_CASE("other words and running speech are rejected with low confidence") {
  std::vector<Samples> speech;
  for (const char* name :
       {"hello-world", "please-try-again", "cancelled", "im-sorry", "extension", "tt-weasels"})
    speech.push_back(test::say(name));
  speech.push_back(read_audio(
      "/usr/share/pocketsphinx/test/data/librivox/sense_and_sensibility_01_austen_64kb-0880.wav",
      test::kRate));
  for (const Samples& samples : speech) {
    for (const Result& result : Recognizer().recognize(samples, {test::kRate})) {
      CHECK_MESSAGE(result.status == Status::rejected, result.text());
      CHECK(result.confidence < 0.5);
    }
  }
}

TEST_CASE("a piece of another word is not a digit, but a lone digit after a pause is") {
  for (const std::string word : {"goodbye", "extension", "disabled", "phonetic/c_p"})
    CHECK_MESSAGE(heard(word) == "<unk>", word);
  CHECK(heard("hello _300 5") == "<unk> 5");
}

TEST_CASE("a one-word grammar accepts that word alone") {
  const RecognizerOptions options{.grammar = Grammar::parse("five")};
  CHECK(heard("5", options) == "5");
  for (const std::string other :
       {"0", "1", "2", "3", "4", "6", "7", "8", "9", "hello", "pound", "time"})
    CHECK_MESSAGE(heard(other, options) == "<unk>", other);
}

TEST_CASE("speech is the same 30 dB quieter, or with a constant offset") {
  for (const std::string& name : Model::built_in_names()) {
    CAPTURE(name);
    const Model model = Model::load(name);
    for (const Samples& speech : {test::say("4 0 7 1"), test::connected_digits()}) {
      const std::string plain = test::hear(model, speech);
      CHECK(has_digits(plain));
      CHECK(test::hear(model, test::scaled(speech, 0.0316F)) == plain);
      CHECK(test::hear(model, test::scaled(speech, 1, 0.25F)) == plain);
    }
  }
}

TEST_CASE("clipped speech is recognized") { CHECK(heard(clipped(test::say("4 0 7 1"))) == "4071"); }

TEST_CASE("naturally connected digits are recognized, clipped too") {
  CHECK(heard(test::connected_digits()) == "29340");
  CHECK(heard(test::connected_digits(), of_length(5)) == "29340");
  CHECK(heard(clipped(test::connected_digits())) == "29340");
}

TEST_CASE("the first utterance of a stream is as good as a later one") {
  for (const std::string digit : {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"})
    CHECK(heard(fmt::format("{0} _1500 {0}", digit)) == fmt::format("{0} | {0}", digit));
}

TEST_CASE("speech may fill the stream to its edges, or have digital silence around it") {
  for (const std::string digit : {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"}) {
    CHECK(heard(test::splice(digit), {.reject = false}) == digit);
    CHECK(heard(test::splice(fmt::format("_500 {0} _300 7 _300 {0}", digit))) ==
          fmt::format("{0}7{0}", digit));
  }
}

TEST_CASE("a tightly trimmed digit is not rejected") {
  for (const std::string digit : {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"})
    CHECK(heard(test::splice(digit)) == digit);
}

TEST_CASE("a repeated digit is counted right, whatever the gaps") {
  for (int digit = 0; digit < 10; ++digit) {
    for (const int gap : {0, 50, 200}) {
      const int times = 2 + (digit + gap / 50) % 5;
      std::string script = "_300";
      for (int n = 0; n < times; ++n) script += fmt::format(" {} _{}", digit, gap);
      CHECK(heard(test::with_hiss(test::splice(script + " _300"))) ==
            std::string(times, static_cast<char>('0' + digit)));
    }
  }
}

TEST_CASE("a digit drawn out by half is recognized, and at twice its length is never misheard") {
  for (int digit = 0; digit < 10; ++digit) {
    CHECK(heard(drawn_out(digit, 1.5)) == std::to_string(digit));
    const std::string text = heard(drawn_out(digit, 2));
    CHECK_MESSAGE((text == std::to_string(digit) || text == "<unk>"), text);
  }
}

TEST_CASE("oh oh seven is 007") {
  for (const char* script : {"oh oh 7", "0 oh 7"}) {
    CHECK(heard(script) == "007");
    CHECK(heard(script, {.grammar = Grammar::parse("007\n117")}) == "007");
  }
}

TEST_CASE("a numeral's 0 fits zero and oh, and needs only a model with zero") {
  const RecognizerOptions numerals{.grammar = Grammar::parse("007\n117")};
  CHECK(heard("0 0 7") == "007");
  const auto forced = [](const char* grammar) {
    Recognizer recognizer(Model::load(), {.grammar = Grammar::parse(grammar), .reject = false});
    return recognizer.recognize(test::say("0 oh 7"), {test::kRate}).at(0).text();
  };
  CHECK(forced("007") == "zero oh seven");
  CHECK(forced("zero zero seven") == "zero zero seven");

  ModelData data = Model::load().data();
  const int oh = data.inventory.find("oh");
  data.inventory.words.erase(data.inventory.words.begin() + oh);
  data.calibration.word_biases.erase(data.calibration.word_biases.begin() + oh);
  const Model without_oh(data);
  CHECK(test::hear(without_oh, test::say("0 0 7"), numerals) == "007");
  CHECK(test::error_from([&] {
          Recognizer(without_oh, {.grammar = Grammar::parse("007\noh 7")});
        }) == "grammar:2: the model has no word 'oh'");
}

TEST_CASE("words before the digits become <unk>, never digits") {
  for (const std::string words :
       {"number", "your number is", "telephone-number", "extension", "letters/m", "hello"}) {
    CAPTURE(words);
    CHECK(heard(words + " 4 0 7") == "<unk> 407");
    CHECK(heard(words + " 4 0 7", of_length(3)) == "<unk> 407");
  }
}

TEST_CASE("a word before the digits does not end a live phrase one digit early") {
  for (const std::string words :
       {"number", "your number is", "extension", "letters/m", "hello", "pound", "star"}) {
    for (const int pause : {250, 900}) {
      const std::string text =
          heard(fmt::format("{0} _{1} 4 _{1} 0 _{1} 7 _2500", words, pause), of_length(3, true));
      CHECK_MESSAGE((!has_digits(text) || text == "<unk> 407" || text == "<unk> | 407"), words,
                    " 407 gave ", text);
    }
  }
}

TEST_CASE("a word that may be other speech makes a complete phrase wait for one more") {
  // Without rejection "number" has to pass for a digit, as it can for any model on a bad day.
  Recognizer recognizer(Model::load(), {.length = Length{3, 3}, .reject = false, .segment = true});
  recognizer.start({test::kRate});
  CHECK(recognizer.push(test::with_hiss(test::splice("_400 number _250 4 _250 0 _600"))).empty());
  CHECK(recognizer.push(test::with_hiss(test::splice("_2000"))).size() == 1);
}

TEST_CASE("fifty-five and double five are never a plain 5") {
  for (const char* script : {"50 5", "letters/w 5", "15 5"}) {
    const std::string text = heard(script);
    CHECK_MESSAGE((text == "55" || text.find("<unk>") != std::string::npos), text);
  }
}

TEST_CASE("a length is kept by rejecting, not by padding or cutting") {
  for (const std::string script : {"4 0 7", "8 8 2", "6 1 9", "4 0 7 1 3", "2 2 2 2 2",
                                   "9 8 oh 5 6", "number 3 5 1", "1 2 goodbye 3 4"})
    CHECK_MESSAGE(heard(script, of_length(4)) == "<unk>", script);
  CHECK(heard(test::connected_digits(), of_length(4)) == "<unk>");
  CHECK(heard(test::connected_digits(), of_length(6)) == "<unk>");
}

TEST_CASE("half of one phrase and half of another is rejected") {
  const RecognizerOptions options{.grammar = Grammar::parse("1234\n5678")};
  CHECK(heard("1 2 3 4", options) == "1234");
  for (const std::string script : {"1 2 7 8", "5 6 3 4", "1 2", "1 2 3 8", "1 2 3 4 5 6 7 8"})
    CHECK_MESSAGE(heard(script, options) == "<unk>", script);
}

TEST_CASE("a number said in groups with long pauses is one result under its length") {
  const Samples speech = test::say("4 1 5 _1000 9 2 6 _1000 0 7 3 8 _1000");
  CHECK(heard(speech, of_length(10)) == "4159260738");
  CHECK(heard(speech, of_length(10, true)) == "4159260738");
  CHECK(heard(speech) == "415 | 926 | 0738");
}

TEST_CASE("a clear and complete phrase ends after the short wait") {
  Recognizer recognizer(Model::load(), of_length(3, true));
  recognizer.start({test::kRate});
  CHECK(test::written(recognizer.push(test::with_hiss(test::splice("_400 4 _80 0 _80 7 _350")))) ==
        "407");
}

TEST_CASE("speech with no pause is cut between words, and loses none") {
  std::string script;
  std::string digits;
  for (int n = 0; n < 240; ++n) {
    digits += "4719"[n % 4];
    script += {digits.back(), ' '};
  }
  std::string text = heard(test::with_hiss(test::splice(script)));
  CHECK(std::erase(text, '|') >= 1);
  std::erase(text, ' ');
  CHECK(text == digits);
}

}  // namespace
}  // namespace bakis
