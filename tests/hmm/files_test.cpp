#include "bakis/hmm/hmm.hpp"
#include "brute_force.hpp"
#include "fixtures.hpp"

namespace bakis::hmm {
namespace {

/// An example model's text with one piece changed.
std::string edited(const std::string& name, const std::string& from = "",
                   const std::string& to = "") {
  std::string text = test::contents(BAKIS_SOURCE_DIR "/docs/examples/" + name + ".json");
  return text.replace(text.find(from), from.size(), to);
}

std::string complaint(const std::string& text) {
  try {
    parse_model(text, "m");
  } catch (const Error& error) {
    return error.what();
  }
  return "none";
}

}  // namespace

TEST_CASE("a malformed model names the state and the field") {
  CHECK(complaint(edited("weather", "0.7", "0.6")) ==
        "m: state 'rain', next: the probabilities sum to 0.9, not 1");
  CHECK(complaint(edited("weather", "0.8", "-0.8")) ==
        "m: state 'sun', emit: -0.8 is not a probability");
  CHECK(complaint(edited("weather", R"("sun": 0.3)", R"("fog": 0.3)")) ==
        "m: state 'rain', next: the model has no state 'fog'");
  CHECK(complaint(edited("weather", R"("sun": 0.3)", R"("rain": 0.3)")) ==
        "m: state 'rain', next: 'rain' is given twice");
  CHECK(complaint(edited("weather", R"("sun":  {)", R"("rain": {)")) ==
        "m: states: the state 'rain' is named twice");
  CHECK(complaint(edited("weather", "0.5", R"("0.5")")) ==
        "m: start: expected a number, not the text '0.5'");
  CHECK(complaint(edited("weather", "emit", "emits"))
            .starts_with("m: state 'rain': unknown field 'emits'"));
  CHECK(complaint(edited("weather", "0.5", "0,5")).starts_with("m: line 4: not valid JSON: "));
  CHECK(complaint(edited("machine", "[25, 0.1]", "[25, 0]"))
            .starts_with("m: state 'warming', emit: a variance must be above zero"));
  CHECK(complaint(
            edited("machine", R"("variance": [25, 0.1])", R"("covariance": [[1, 2], [2, 1]])")) ==
        "m: state 'warming', emit: the covariance is not positive definite");
  CHECK(complaint(edited("machine", R"("off": {})", R"("off": {"next": {"off": 1}})")) ==
        "m: state 'off': null transitions form a cycle");
  CHECK(complaint(std::string(100000, '[')) == "m: brackets are nested over 32 deep");
  CHECK(complaint(edited("machine", R"(like": "working")", R"(like": "warming")"))
            .starts_with("m: state 'resting', next_like: to fix their order"));
  CHECK(complaint("").starts_with("m: line 1: not valid JSON"));
}

TEST_CASE("a model is read the same however it was saved, and written exactly") {
  const std::string clean = to_json(parse_model(edited("weather"), "m"));
  CHECK(to_json(parse_model("\xEF\xBB\xBF// mine\r\n" + edited("weather", "start", "Start"),
                            "m")) == clean);
  CHECK(to_json(parse_model(edited("weather", R"("sun": 0.3)", R"(" SUN": 0.3)"), "m")) == clean);
  CHECK(close(
      parse_model(edited("guess", R"({"A": 1})", R"({"A": 0.333, "B": 0.333, "C": 0.333})"), "m")
          .start,
      std::vector(3, 1.0 / 3)));

  Model model = with_symbols(parallel_paths(2, 2), {3, 2});
  model.states[0].name = "a\\b";
  CHECK(parse_model(to_json(model), "m").discrete.streams == model.discrete.streams);
  const std::string machine = to_json(parse_model(edited("machine"), "m"));
  CHECK(to_json(parse_model(machine, "m")) == machine);
}

TEST_CASE("symbols are found in any case, accent form and separator") {
  Model model = with_symbols(fully_connected(1), {4});
  model.symbols = {{"caf\u00e9", "tea", "ab", "AB"}};
  for (const char* text : {"caf\u00e9 tea AB", "\xEF\xBB\xBF\r\n CAFE\u0301\tTea  AB \r\n\r\n",
                           "# order\n\"caf\u00e9\";\"tea\";AB;;", "caf\u00e9, tea, AB"}) {
    CHECK(parse_sequences(text, "s", model).sequences == std::vector{sequence({0, 1, 3})});
  }
  CHECK_THROWS_WITH(parse_sequences("tea\n\ntea Ab", "s", model),
                    "s:3: the model has no symbol 'Ab'");
  CHECK_THROWS_WITH(parse_sequences("tea,,tea", "s", model),
                    "s:1: a value is missing before a comma or semicolon");
  CHECK_THROWS_WITH(parse_sequences("\n", "s", model), "s: there is no sequence in it");
}

TEST_CASE("numbers are never grouped by guesswork") {
  const Model pairs = parse_model(edited("machine"), "m");
  const Sequence expected({std::vector{1.5, 2.0, 3.0, 4.0}.data(), 2, 2, 2});
  CHECK(parse_sequences("1.5,2 3, 4", "s", pairs).sequences == std::vector{expected});
  const SequenceFile column =
      parse_sequences("1.5;2\n# note\n3 4\n\n5,6\n", "s", pairs, Layout::blocks);
  CHECK(column.sequences[0] == expected);
  CHECK(parse_sequences("1.5,2\n\n,\n3,4", "s", pairs, Layout::column).sequences ==
        std::vector{expected});
  CHECK_THROWS_WITH(parse_sequences("#REF!,2", "s", pairs), "s:1: '#REF!' is not a number");
  CHECK(column.lines == std::vector{1, 5});
  CHECK_THROWS_AS(parse_sequences("1.5,2\n3,4\n", "s", pairs), Error);
  CHECK_THROWS_WITH(parse_sequences("1 2 3", "s", pairs),
                    "s:1: 3 values do not make whole frames of 2");
  CHECK_THROWS_WITH(parse_sequences("1,nan", "s", pairs), "s:1: 'nan' is not a number");

  const Model single = with_gaussians(fully_connected(1), std::vector{sequence({1, 2})});
  CHECK(parse_sequences("1.5,2,3", "s", single).sequences == std::vector{sequence({1.5, 2, 3})});
  for (const char* text : {"1,5 2,5", "1,5;2", "1,5\n2,5"}) {
    CHECK_THROWS_WITH(
        parse_sequences(text, "s", single),
        "s:1: a frame has 2 values, but the model takes 1; write decimals with a point");
  }
}

}  // namespace bakis::hmm
