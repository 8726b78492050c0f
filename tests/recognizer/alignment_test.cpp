#include "bakis/recognizer/alignment.hpp"

#include <doctest/doctest.h>

#include "errors.hpp"
#include "speech.hpp"

namespace bakis {
namespace {

/// Aligns spliced digits, played `speed` times as fast, and checks each word against its splice.
void check_alignment(const Model& model, int words, double speed) {
  Random random(words);
  std::vector<test::Samples> digits;
  digits.reserve(10);
  for (int digit = 0; digit < 10; ++digit) digits.push_back(test::prompt(std::to_string(digit)));
  test::Samples samples;
  std::vector<std::string> text;
  std::vector<double> edges = {0};
  for (int n = 0; n < words; ++n) {
    const int digit = random.below(10);
    text.emplace_back(digit_word(digit));
    samples.insert(samples.end(), digits[digit].begin(), digits[digit].end());
    edges.push_back(count(samples) / speed / test::kRate);
  }
  const test::TempFolder folder;
  write_wav(folder / "in.wav", test::with_hiss(samples), test::kRate);
  REQUIRE(
      test::run("sox -R in.wav out.wav tempo -s " + std::to_string(speed), folder.path()).status ==
      0);

  const std::vector<AlignedWord> aligned =
      align(model, read_audio(folder / "out.wav", model.sample_rate()), text);
  REQUIRE(count(aligned) == words);
  for (int n = 0; n < words; ++n) {
    const AlignedWord& word = aligned[n];
    CHECK(word.label == text[n]);
    CHECK((word.start + word.end) / 2 > edges[n]);
    CHECK((word.start + word.end) / 2 < edges[n + 1]);
    double time = word.start;
    for (const Interval& state : word.states) CHECK(state.start == std::exchange(time, state.end));
    CHECK(time == word.end);
    CHECK(word.phones.empty());
  }
}

TEST_CASE("alignment of fast speech reaches the last word") {
  for (const std::string& name : Model::built_in_names())
    check_alignment(Model::load(name), 30, 2.5);
}

TEST_CASE("alignment keeps its place through ten minutes") {
  check_alignment(Model::load(), 950, 1);
}

TEST_CASE("alignment names an unknown word, and audio too short for the words") {
  const auto error = [](const test::Samples& samples, std::string_view text) {
    return test::error_from([&] { align(Model::load(), samples, split_words(text)); });
  };
  CHECK(error(test::prompt("1"), "one banana") == "the model has no word 'banana'");
  CHECK(error({}, "one") == "the audio is too short for these words");
  CHECK(error(test::prompt("1"), "seven seven seven seven seven seven seven seven seven") ==
        "the audio is too short for these words");
}

}  // namespace
}  // namespace bakis
