#include <doctest/doctest.h>

#include <algorithm>
#include <csignal>
#include <nlohmann/json.hpp>
#include <sstream>

#include "sound_fixtures.hpp"

namespace bakis {
namespace {

test::Outcome listen_to(std::string_view script, const std::string& options,
                        const std::filesystem::path& folder = ".") {
  const test::FileMicrophone microphone(test::spoken(script));
  return test::Process(microphone.with("bakis listen " + options), folder).wait();
}

std::vector<nlohmann::json> parse_json_lines(const std::string& text) {
  std::vector<nlohmann::json> objects;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) objects.push_back(nlohmann::json::parse(line));
  return objects;
}

void check_fails_in_one_line(const test::Outcome& outcome, std::string_view cause) {
  CHECK(outcome.status == 1);
  CHECK(outcome.out == "");
  CHECK_MESSAGE(outcome.err.find(cause) != std::string::npos, outcome.err);
  CHECK(std::count(outcome.err.begin(), outcome.err.end(), '\n') == 1);
}

TEST_CASE("a 48 kHz stereo microphone gives the words and times that a file gives") {
  const test::FileMicrophone microphone(test::spoken(".407....12.."));
  const auto live = parse_json_lines(
      test::Process(microphone.with("bakis listen --timeout 5 --format json")).wait().out);
  const auto recorded =
      parse_json_lines(test::run("bakis recognize --format json " + microphone.wav().string()).out);
  REQUIRE(live.size() == 2);
  REQUIRE(recorded.size() == 2);
  CHECK(live[0]["written"] == "407");
  CHECK(live[1]["written"] == "12");
  for (const int i : {0, 1}) CHECK(live[i]["result"] == recorded[i]["result"]);
}

TEST_CASE("--once prints one result, or nothing with status 3") {
  const test::Outcome pin = listen_to(".0471....2958.", "--once --length 4");
  CHECK(pin.status == 0);
  CHECK(pin.out == "0471\n");
  CHECK(pin.err == "");
  for (const auto& outcome :
       {listen_to(".471......", "--once --length 4 --timeout 20"),
        listen_to("....", "--once --timeout 1"), listen_to(".047129", "--once --timeout 3")}) {
    CHECK(outcome.status == 3);
    CHECK(outcome.out == "");
  }
}

TEST_CASE("--once leaves out the speech around a complete phrase") {
  const test::FileMicrophone microphone(test::spoken(".#407.."));
  CHECK(test::run(microphone.with("bakis listen --once --length 3 --timeout 9")).out == "407\n");
}

TEST_CASE("partial results come on request") {
  const auto lines = parse_json_lines(listen_to(".407..", "--once --format json --partial").out);
  REQUIRE(lines.size() >= 3);
  CHECK(std::count(lines.begin(), lines.end(), nlohmann::json{{"partial", "four zero"}}) >= 1);
  CHECK(lines.back()["text"] == "four zero seven");
}

TEST_CASE("--save keeps utterances that can be read back, and nothing is kept without it") {
  const test::TempFolder folder;
  CHECK(listen_to(".40..", "--once", folder.path()).out == "40\n");
  CHECK(std::filesystem::is_empty(folder.path()));

  listen_to(".40....12....7......", "--timeout 6 --length 2 --save kept --speaker ann",
            folder.path());
  CHECK(test::run("cut -f2- kept/manifest.tsv", folder.path()).out ==
        "speaker\ttext\nann\tfour zero\nann\tone two\n");
  CHECK(test::run("bakis recognize --corpus kept --format tsv | cut -f2", folder.path()).out ==
        "four zero\none two\n");
  CHECK(test::run("bakis recognize --corpus kept/unsure.tsv --format tsv | cut -f2", folder.path())
            .out == "seven\n");
  check_fails_in_one_line(listen_to(".", "--save kept/manifest.tsv/x", folder.path()),
                          "kept/manifest.tsv/x");
}

TEST_CASE("a muted microphone gets one line") {
  const test::FileMicrophone muted(std::vector<float>(100));
  const test::Outcome outcome = test::Process(muted.with("bakis listen --timeout 10")).wait();
  CHECK(outcome.status == 0);
  CHECK(outcome.err == "bakis: no sound: is the microphone muted?\n");
}

TEST_CASE("devices are listed, and a missing one is named without chatter") {
  const test::FileMicrophone microphone(test::spoken("."));
  const test::Outcome listed = test::run(microphone.with("bakis devices"));
  CHECK(listed.out.find("* default (48000 Hz") != std::string::npos);
  CHECK(listed.err == "");
  check_fails_in_one_line(test::run(microphone.with("bakis listen --device headset")), "'headset'");
  check_fails_in_one_line(test::run("ALSA_CONFIG_PATH=/dev/null bakis listen --timeout 1"),
                          "no microphone");
}

TEST_CASE("an overflow is reported") {
  // The device outruns a reader that is held up by a full pipe.
  const test::FileMicrophone microphone(test::spoken(".40.."));
  const test::Outcome outcome = test::run("{ head -c 65536 /dev/zero; " +
                                          microphone.with("timeout 20 bakis listen --timeout 300") +
                                          "; } | { sleep 1; tr -d '\\0'; }");
  CHECK(outcome.out == "40\n");
  CHECK(outcome.err.find("input overflow") != std::string::npos);
}

TEST_CASE("through a sound server, results come as they end and Ctrl-C finishes the last") {
  const test::SoundServer server;
  test::Process listener(server.with("bakis listen --length 2 --wait-incomplete 30 --no-reject"));
  server.await_listener();
  server.play(test::spoken(".40."));
  CHECK(test::eventually([&] { return listener.out() == "40\n"; }));

  test::Process patient(server.with("bakis listen --wait-open 30"));
  listener.signal(SIGTERM);
  CHECK(listener.wait().status == 0);
  server.await_listener();
  server.play(test::spoken(".7."));
  CHECK(patient.out() == "");
  patient.signal(SIGINT);
  const test::Outcome outcome = patient.wait();
  CHECK(outcome.status == 0);
  CHECK(outcome.out == "7\n");
}

TEST_CASE("a sound server that dies or freezes ends the program with one line") {
  for (const int signal : {SIGKILL, SIGSTOP}) {
    const test::SoundServer server;
    test::Process listener(server.with("bakis listen"));
    server.await_listener();
    server.signal(signal);
    check_fails_in_one_line(listener.wait(),
                            signal == SIGKILL ? "disconnected" : "stopped sending");
  }
}

}  // namespace
}  // namespace bakis
