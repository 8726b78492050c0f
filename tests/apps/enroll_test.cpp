#include <doctest/doctest.h>

#include <algorithm>

#include "bakis/corpora/corpus.hpp"
#include "sound_fixtures.hpp"

namespace bakis {
namespace {

test::Outcome enroll_with(std::span<const float> speech, const std::string& arguments,
                          const test::TempFolder& folder) {
  const test::FileMicrophone microphone(speech);
  return test::Process(microphone.with("bakis enroll -o home.bakis " + arguments), folder.path())
      .wait();
}

bool told(const test::Outcome& outcome, std::string_view text) {
  return outcome.err.find(text) != std::string::npos;
}

TEST_CASE("words enrolled through PortAudio are recognized live, and others are not") {
  const test::TempFolder folder;
  const test::Outcome enrolled =
      enroll_with(test::spoken(".7..7..7..48..48..48..."), "семь 'Lights on'", folder);
  REQUIRE_MESSAGE(enrolled.status == 0, enrolled.err);
  CHECK(enrolled.out == "");
  CHECK(told(enrolled, "Say \"lights on\" (3 of 3)"));
  CHECK(told(enrolled, "6 of 6 takes were recognized"));
  CHECK_FALSE(told(enrolled, "Once more"));
  CHECK_FALSE(told(enrolled, "confused"));

  const test::FileMicrophone microphone(test::spoken(".48...748...2..."));
  const std::string listen = microphone.with("bakis listen --model home.bakis --timeout 9");
  CHECK(test::Process(listen, folder.path()).wait().out == "lights on\nсемь lights on\n<unk>\n");
}

TEST_CASE("enroll asks again for a take that is clipped, missing or unlike the others") {
  const test::TempFolder folder;
  std::vector<float> speech = test::spoken(".7..");
  for (float& sample : speech) sample = std::clamp(20 * sample, -1.0F, 1.0F);
  for (const float sample : test::spoken(std::string(19, '.') + "7..2..7..7..."))
    speech.push_back(sample);
  const test::Outcome outcome = enroll_with(speech, "go", folder);
  REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
  CHECK(told(outcome, "clipped"));
  CHECK(told(outcome, "no speech"));
  CHECK(told(outcome, "take 2 is unlike the others"));
  CHECK(test::run("bakis recognize home-takes/*.wav --format tsv | cut -f2", folder.path()).out ==
        "seven\nseven\nseven\n");
}

TEST_CASE("an enrolment that stops keeps its takes, and the next asks only for the rest") {
  const test::TempFolder folder;
  CHECK(enroll_with(test::spoken(".5..5..5.."), "go stop --takes 2", folder).status == 1);
  CHECK(read_corpus(folder / "home-takes").size() == 3);
  CHECK_FALSE(std::filesystem::exists(folder / "home.bakis"));

  const test::Outcome resumed = enroll_with(test::spoken(".5.."), "go stop --takes 2", folder);
  REQUIRE_MESSAGE(resumed.status == 0, resumed.err);
  CHECK(read_corpus(folder / "home-takes").size() == 4);
  CHECK_FALSE(told(resumed, "Say \"go\""));
  CHECK(told(resumed, "'go' and 'stop' are easily confused"));
}

TEST_CASE("enroll refuses an empty phrase before it records") {
  const test::TempFolder folder;
  CHECK(test::run("bakis enroll go ' ' -o home.bakis", folder.path()).status == 2);
  CHECK(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace bakis
