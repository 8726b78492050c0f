#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "bakis/frontend/audio_file.hpp"
#include "sound_fixtures.hpp"

namespace bakis {
namespace {

/// A folder with one.wav, which says 407, and two.wav, which says 12 and then 958.
struct RecognizeFolder {
  test::TempFolder folder;

  RecognizeFolder() {
    write("one.wav", ".407.");
    write("two.wav", ".12....958.");
  }

  void write(std::string_view name, std::string_view script) const {
    write_wav(folder / name, test::spoken(script), test::kSpeechRate);
  }
  test::Outcome run(const std::string& command) const { return test::run(command, folder.path()); }
  /// The output of a command that must work and be quiet.
  std::string out(const std::string& command) const {
    const test::Outcome outcome = run(command);
    CHECK_MESSAGE(outcome.status == 0, command);
    CHECK_MESSAGE(outcome.err == "", command);
    return outcome.out;
  }
};

TEST_CASE_FIXTURE(RecognizeFolder,
                  "one utterance gives the same digits at every rate and in every format") {
  for (const std::string_view conversion : {"-r 11025 x.wav",
                                            "-r 16000 x.wav",
                                            "-r 22050 x.wav",
                                            "-r 44100 x.wav",
                                            "-r 48000 x.wav",
                                            "-r 96000 x.wav",
                                            "-b 8 x.wav",
                                            "-b 24 x.wav",
                                            "-b 32 x.wav",
                                            "-e float x.wav",
                                            "-e u-law x.wav",
                                            "-e a-law x.wav",
                                            "-e ima-adpcm x.wav",
                                            "-e ms-adpcm x.wav",
                                            "-e gsm-full-rate x.wav",
                                            "x.w64",
                                            "x.flac",
                                            "x.ogg",
                                            "x.aiff",
                                            "x.sph",
                                            "x.au",
                                            "x.caf",
                                            "x.wav remix 1 0",
                                            "x.wav remix 0 1",
                                            "x.wav remix 1 1",
                                            "-r 48000 x.wav remix 1 1i",
                                            "x.wav gain -30",
                                            "x.wav gain 12",
                                            "x.wav gain -6 dcshift 0.2"}) {
    CAPTURE(conversion);
    CHECK(out(fmt::format("sox -R -V1 one.wav {} && mv x.* 'Où ça.MP3' && "
                          "bakis recognize 'Où ça.MP3' && cat 'Où ça.MP3' | bakis recognize -",
                          conversion)) == "407\n407\n");
  }
}

TEST_CASE_FIXTURE(RecognizeFolder, "what ffmpeg writes to a pipe gives the same digits") {
  for (const std::string_view format : {"wav", "wav -rf64 always", "flac", "opus", "mp3", "aiff"}) {
    CHECK(out(fmt::format("ffmpeg -v error -i one.wav -ar 48000 -f {} - | bakis recognize -",
                          format)) == "407\n");
  }
}

TEST_CASE_FIXTURE(RecognizeFolder, "the command suggested for an unsupported format works") {
  const test::Outcome refused =
      run(R"(ffmpeg -v error -i one.wav "Bob's memo.m4a"; bakis recognize *.m4a)");
  CHECK(refused.status == 1);
  CHECK(out(refused.err.substr(refused.err.find("ffmpeg"))) == "407\n");
}

TEST_CASE_FIXTURE(RecognizeFolder, "a file, a pipe and raw chunks give the same words and times") {
  out("sox two.wav -r 44100 -c 2 wide.wav && sox wide.wav wide.raw");
  const std::string expected = out("bakis recognize wide.wav --format ctm | cut -d' ' -f2-");
  CHECK(std::count(expected.begin(), expected.end(), '\n') == 5);
  for (const std::string_view feed :
       {"cat wide.wav | bakis recognize -", "dd if=wide.wav bs=7 status=none | bakis recognize -",
        "bakis recognize <(cat wide.wav)",
        "dd if=wide.raw bs=333 status=none | bakis recognize - --raw --rate 44100 --channels 2"}) {
    CHECK(out(fmt::format("{} --format ctm | cut -d' ' -f2-", feed)) == expected);
  }
  CHECK(out("sox one.wav -t ul - | bakis recognize - --raw --rate 8000 --encoding mulaw") ==
        "407\n");
}

TEST_CASE_FIXTURE(RecognizeFolder, "a result comes while the pipe is still open") {
  CHECK(out("mkfifo in out; bakis recognize in >out & exec 4<out 3>in; head -c 70000 two.wav >&3; "
            "read -t 10 first <&4; echo $first; tail -c +70001 two.wav >&3; exec 3>&-; cat <&4") ==
        "12\n958\n");
}

TEST_CASE_FIXTURE(RecognizeFolder, "--channel picks one side of a call") {
  out("sox -M one.wav two.wav call.wav");
  CHECK(out("bakis recognize call.wav --channel 1") == "407\n");
  CHECK(out("bakis recognize call.wav --channel 2") == "12\n958\n");
  CHECK(run("bakis recognize call.wav --channel 3")
            .err.starts_with("bakis: call.wav: the chosen channel"));
}

TEST_CASE_FIXTURE(RecognizeFolder, "each format keeps leading zeros, and odd names stay text") {
  write("a\t\"b\" c.wav", ".007.");
  CHECK(out("bakis recognize a*") == "007\n");
  CHECK(out("bakis recognize a* two.wav") == "a\\t\"b\" c.wav: 007\ntwo.wav: 12\ntwo.wav: 958\n");
  CHECK(out("bakis recognize a* two.wav --format tsv") ==
        "a\\t\"b\" c.wav\tzero zero seven\ntwo.wav\tone two nine five eight\n");
  CHECK(out("bakis recognize a* --format ctm | cut -d' ' -f1,2,5 | tail -1") ==
        "a_\"b\"_c 1 seven\n");

  const auto json = nlohmann::json::parse(out("bakis recognize a* --format json --nbest 2"));
  CHECK(json["file"] == "a\t\"b\" c.wav");
  CHECK(json["text"] == "zero zero seven");
  CHECK(json["written"] == "007");
  CHECK(json["result"][2]["word"] == "seven");
  CHECK(json["result"][2]["start"] >= json["result"][1]["end"]);
  CHECK(json["alternatives"][0]["text"] == "zero zero seven");
  CHECK(nlohmann::json::accept(out("cp one.wav $'\\xe9'; bakis recognize $'\\xe9' --format json")));
}

TEST_CASE_FIXTURE(RecognizeFolder,
                  "a batch goes on past bad files, in order, whatever the threads") {
  out("head -c 20000 one.wav >cut.wav; : >empty.wav; echo words >text.wav");
  const std::string command =
      "bakis recognize one.wav gone.wav two.wav cut.wav empty.wav text.wav one.wav";
  const test::Outcome alone = run(command + " --format tsv --threads 1");
  CHECK(alone.status == 1);
  CHECK(alone.out ==
        "one.wav\tfour zero seven\ntwo.wav\tone two nine five eight\none.wav\tfour zero seven\n");
  CHECK(std::count(alone.err.begin(), alone.err.end(), '\n') == 4);
  CHECK(run(command + " --format json --threads 5 2>&1").out ==
        run(command + " --format json --threads 1 2>&1").out);
  CHECK(out("bakis recognize two.wav one.wav --threads 1 --format json | tail -1") ==
        out("bakis recognize one.wav --format json"));
}

TEST_CASE_FIXTURE(RecognizeFolder, "a corpus is named as its manifest names it") {
  folder.write("sets/set.tsv", "path\tspeaker\ttext\n../one.wav\tallison\tfour zero seven\n");
  CHECK(out("bakis recognize --corpus sets/set.tsv --format tsv") ==
        "../one.wav\tfour zero seven\n");
}

TEST_CASE_FIXTURE(RecognizeFolder, "under a length a file is one utterance, unless --segment") {
  write("pairs.wav", ".12....95.");
  CHECK(out("bakis recognize pairs.wav --length 4") == "1295\n");
  CHECK(out("bakis recognize pairs.wav --length 2 --segment") == "12\n95\n");
  write("phone.wav", ".415..926..3587..");
  CHECK(out("bakis recognize phone.wav --length 10 --segment") == "4159263587\n");
}

TEST_CASE_FIXTURE(RecognizeFolder, "streams without speech give no digits") {
  for (const std::string_view sound :
       {"sine 0 gain -200", "sine 0 dcshift 0.3", "whitenoise gain -60", "pinknoise gain -15",
        "sine 50 gain -20", "sine 1000 gain -10"}) {
    CAPTURE(sound);
    const std::string heard =
        out(fmt::format("sox -R -D -V1 -r 8000 -n -b 16 -t wav - synth 60 {} | bakis recognize - "
                        "--format ctm | cut -d' ' -f5 | sed /unk/d",
                        sound));
    CHECK(heard == "");
  }
}

TEST_CASE_FIXTURE(RecognizeFolder, "times do not drift in a long stream") {
  const auto last_start = [&](int repeats) {
    return std::stod(
        out(fmt::format("sox -V1 two.wav -t wav - repeat {} | bakis recognize - --format ctm | "
                        "tail -1 | cut -d' ' -f3",
                        repeats)));
  };
  const double period = std::stod(out("soxi -D two.wav"));
  CHECK(std::abs(last_start(501) - last_start(1) - 500 * period) <= 0.02);
}

TEST_CASE_FIXTURE(RecognizeFolder, "a reader that goes away ends a batch quietly") {
  CHECK(out("trap '' PIPE; bakis recognize $(printf 'one.wav %.0s' {1..2000}) --format json | head "
            "-1 | wc -l") == "1\n");
  const test::Outcome full =
      run("bakis recognize $(printf 'one.wav %.0s' {1..200}) --format json >/dev/full");
  CHECK(full.status == 1);
  CHECK(std::count(full.err.begin(), full.err.end(), '\n') == 1);
}

TEST_CASE_FIXTURE(RecognizeFolder, "options that do not go together are wrong usage") {
  for (const std::string_view arguments :
       {"", "- --raw", "one.wav --rate 8000", "- -", "one.wav --length 5-3",
        "one.wav --length 4 --isolated", "one.wav --score forward"}) {
    const test::Outcome outcome = run(fmt::format("bakis recognize {}", arguments));
    CHECK_MESSAGE(outcome.status == 2, arguments);
    CHECK(std::count(outcome.err.begin(), outcome.err.end(), '\n') == 1);
  }
}

}  // namespace
}  // namespace bakis
