#include <doctest/doctest.h>
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "fixtures.hpp"

namespace bakis::test {
namespace {

/// Ten real digits as the set "ten.tsv", in which the 4 is wrongly labelled 9.
struct TenDigits : TempFolder {
  TenDigits() {
    std::string manifest = "path\tspeaker\ttext\n";
    for (int digit = 0; digit < 10; ++digit) {
      manifest +=
          fmt::format("{}\tallison\t{}\n", spoken_digit(digit).string(), digit == 4 ? 9 : digit);
    }
    write("ten.tsv", manifest);
  }

  Outcome shell(const std::string& command) const {
    return run("model='--model digits-classic'\n" + command, path());
  }

  nlohmann::json json_from(const std::string& command) const {
    const Outcome outcome = shell(command);
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    return nlohmann::json::parse(outcome.out);
  }
};

TEST_CASE_FIXTURE(TenDigits, "eval scores a model as it scores that model's saved output") {
  const auto scores = json_from(
      "bakis recognize --corpus ten.tsv $model --isolated --no-reject --format tsv > saved.tsv\n"
      "bakis eval ten.tsv $model --isolated --no-reject --compare saved.tsv --format json");
  CHECK(scores["pooled"]["words"] == 10);
  CHECK(scores["wrong"].dump().find(R"([["nine","four"]])") != std::string::npos);
  CHECK(scores["comparison"]["rival"]["substitutions"] == scores["pooled"]["substitutions"]);
  CHECK(scores["comparison"]["only_rival_wrong"] == 0);
  CHECK(scores["comparison"]["wer_p_value"] == 1);
}

TEST_CASE_FIXTURE(TenDigits, "eval adds noise, and writes its page and plots") {
  const auto scores =
      json_from("bakis eval ten.tsv $model --snr 60,-30 --report r.html --plots p --format json");
  CHECK(scores["noise"][0]["errors"] < scores["noise"][1]["errors"]);
  CHECK(contents(*this / "r.html").find("<audio controls") != std::string::npos);
  CHECK(run("xmllint --noout p/{sets,noise,calibration,rejection}.svg", path()).status == 0);
}

TEST_CASE_FIXTURE(TenDigits, "eval names a file that it cannot read, and scores the rest") {
  const Outcome outcome =
      shell("printf 'gone.wav\\tbob\\t1\\n' >> ten.tsv; bakis eval ten.tsv $model --format json");
  CHECK(outcome.status == 1);
  CHECK(outcome.err.find("gone.wav") != std::string::npos);
  CHECK(nlohmann::json::parse(outcome.out)["pooled"]["files"] == 10);
}

TEST_CASE_FIXTURE(TenDigits, "eval refuses what makes no sense, and overwrites no set") {
  for (const std::string options :
       {"--test-noise ten.tsv", "--hypotheses h --length 4", "--hypotheses h --snr 10",
        "--recipe gmm", "--cross-validate 1", "--snr loud"}) {
    CHECK_MESSAGE(run("bakis eval ten.tsv " + options, path()).status == 2, options);
  }
  CHECK(run("bakis eval ten.tsv --cross-validate 2", path()).err ==
        "bakis: 2 folds need at least 2 speakers, and there are 1\n");
  const std::string before = contents(*this / "ten.tsv");
  CHECK(run("bakis eval --report ten.tsv ten.tsv", path()).status == 1);
  CHECK(contents(*this / "ten.tsv") == before);
}

TEST_CASE_FIXTURE(TenDigits, "align gives a word's states in order, and draws them") {
  const std::string command = "bakis align $model " + spoken_digit(7).string();
  const auto aligned = json_from(command + " 7 --format json --plot seven.svg");
  const auto& word = aligned["result"][0];
  CHECK(word["word"] == "seven");
  CHECK(word["end"] <= aligned["duration"]);
  CHECK(word["states"].size() >= 5);
  nlohmann::json reached = word["start"];
  for (const auto& state : word["states"]) {
    CHECK(state["start"] == reached);
    reached = state["end"];
  }
  CHECK(reached == word["end"]);
  CHECK(run("xmllint --noout seven.svg && grep '>seven<' seven.svg", path()).status == 0);

  const Outcome unknown = shell(command + " banana");
  CHECK(unknown.status == 1);
  CHECK(unknown.err.find("banana") != std::string::npos);
  CHECK(shell(command + " ''").status == 2);
}

}  // namespace
}  // namespace bakis::test
