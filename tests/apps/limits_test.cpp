#include <doctest/doctest.h>
#include <fmt/core.h>

#include "bakis/frontend/audio_file.hpp"
#include "bakis/recognizer/model.hpp"
#include "sound_fixtures.hpp"

namespace bakis {
namespace {

// A sanitizer reserves terabytes of addresses, and is many times slower.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define BAKIS_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define BAKIS_SANITIZED
#endif
#endif
#ifdef BAKIS_SANITIZED
constexpr std::string_view kCaps = "ulimit -t 120";
#else
constexpr std::string_view kCaps = "ulimit -t 10 -v 1000000";
#endif

/// A folder with a recording, set.tsv to train on, and a file where the model will go.
struct TrainingFolder {
  test::TempFolder folder;

  TrainingFolder() {
    std::string manifest = "path\tspeaker\ttext\n";
    for (const std::string digits : {"1", "2", "12", "21", "112"}) {
      write_wav(folder / (digits + ".wav"), test::spoken("." + digits + "."), test::kSpeechRate);
      manifest += fmt::format("{0}.wav\ta\t{0}\n", digits);
    }
    folder.write("set.tsv", manifest);
    folder.write("m.bakis", "the old model");
  }
};

TEST_CASE_FIXTURE(TrainingFolder,
                  "input past a limit is refused in one line, under caps on memory and time") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"truncate -s 5G big; bakis info big", "limit"},
      {"truncate -s 5G big; bakis recognize --grammar big 1.wav", "limit"},
      {"truncate -s 5G big; bakis recognize --lm big 1.wav", "limit"},
      {"truncate -s 5G big; bakis train set.tsv --lexicon big -o m.bakis", "limit"},
      {"bakis recognize --length 1000000 1.wav", "from 1 to 100"},
      {"(echo 'public <r0> = <r1>; <r41> = one;'; for n in {1..40}; do"
       " echo \"<r$n> = <r$((n+1))> <r$((n+1))>;\"; done) >g; bakis recognize --grammar g 1.wav",
       "limit"},
      {"(echo 'public <a> ='; yes '(' | head -100000) >g; bakis recognize --grammar g 1.wav",
       "limit"},
      {"(echo path,text; printf '1.wav,w%s\\n' {a..z}{a..z}{a..c}) >many.csv;"
       " bakis train many.csv -o m.bakis",
       "over 2000 different words"},
      {"sox 12.wav -t s16 - repeat 600 2>/dev/null |"
       " bakis recognize - --raw --rate 8000 --length 4 --model digits-classic",
       "over 20 minutes"},
      {"sox -n -r 8000 -b 8 long.wav trim 0 61:00; bakis align long.wav 1", "over 60 minutes"},
      {"printf 'path,text\\nlong.wav,1\\n' >long.csv; bakis train long.csv -o m.bakis",
       "long.csv:2: the recording is over 20 minutes"}};
  for (const auto& [command, cause] : cases) {
    const test::Outcome outcome = test::run(fmt::format("{}; {}", kCaps, command), folder.path());
    const std::string last_line =
        outcome.err.substr(outcome.err.rfind('\n', outcome.err.size() - 2) + 1);
    const std::string shown = command + ": " + outcome.err;
    CHECK_MESSAGE(outcome.status == 1, shown);
    CHECK_MESSAGE(last_line.find(cause) != std::string::npos, shown);
  }
  CHECK(test::contents(folder / "m.bakis") == "the old model");
}

TEST_CASE_FIXTURE(TrainingFolder,
                  "training that is killed, or cannot write, leaves a whole model") {
  const std::string train = "bakis train set.tsv --recipe gmm -o m.bakis";
  // A limit on file size stands for a full disk. Unless it is ignored, its signal is a crash in
  // mid-write.
  const test::Outcome full = test::run("ulimit -f 1; trap '' XFSZ; " + train, folder.path());
  CHECK(full.status == 1);
  CHECK(full.err.find("m.bakis: ") != std::string::npos);
  CHECK(test::run("ulimit -f 1 -c 0; " + train, folder.path()).status != 0);
  CHECK(test::contents(folder / "m.bakis") == "the old model");

  for (const char* seconds : {"0.005", "0.02", "0.05", "0.1", "100"}) {
    test::run(fmt::format("timeout -s KILL {} {}", seconds, train), folder.path());
    if (test::contents(folder / "m.bakis") != "the old model")
      CHECK_NOTHROW(Model::load(folder / "m.bakis"));
  }
  CHECK(Model::load(folder / "m.bakis").words().size() == 2);

  const test::Outcome nowhere = test::run("bakis train set.tsv -o no/m.bakis", folder.path());
  CHECK(nowhere.status == 1);
  CHECK(nowhere.err.find("learning") == std::string::npos);
}

}  // namespace
}  // namespace bakis
