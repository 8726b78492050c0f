#include "bakis/recognizer/model.hpp"

#include <doctest/doctest.h>

#include <functional>
#include <locale>

#include "bakis/recognizer/model/model_file.hpp"
#include "errors.hpp"
#include "speech.hpp"
#include "toy_models.hpp"

namespace bakis {
namespace {

std::string load_error(std::string_view bytes) {
  return test::error_from([&] { Model{decode_model(bytes)}; });
}

std::string body_of(const ModelData& data) {
  const std::string bytes = encode_model(data);
  return bytes.substr(0, bytes.size() - model_checksum("").size());
}

std::string sealed(const std::string& body) { return body + model_checksum(body); }

TEST_CASE("a saved model loads with the same bytes and gives the same results") {
  const test::TempFolder folder;
  std::vector<Model> models = {Model::load("digits"), Model::load("digits-classic")};
  for (int kind = 0; kind < test::kToyModels; ++kind) models.emplace_back(test::toy_model(kind));
  const test::Samples speech = test::say("1 2");
  for (const Model& model : models) {
    model.save(folder / "copy.bakis");
    const Model copy = Model::load(folder / "copy.bakis");
    CHECK((encode_model(copy.data()) == test::contents(folder / "copy.bakis")));
    CHECK(Recognizer(copy).recognize(speech, {test::kRate}) ==
          Recognizer(model).recognize(speech, {test::kRate}));
  }
}

TEST_CASE("a damaged model is refused with its name and the cause") {
  const std::string bytes = encode_model(test::toy_model(0));
  for (std::size_t n = 0; n < bytes.size(); ++n) {
    const char* cause =
        n < 8 ? "not a Bakis model" : "the model is damaged or cut short: its checksum is wrong";
    std::string flipped = bytes;
    flipped[n] ^= 4;
    CHECK(load_error(flipped) == cause);
    CHECK(load_error(bytes.substr(0, n)) == cause);
  }
  const test::TempFolder folder;
  const std::string file = folder.write("m.bakis", "RIFF");
  CHECK(test::error_from([&] { Model::load(file); }) == file + ": not a Bakis model");
  CHECK(test::error_from([] {
          Model::load("digit");
        }).starts_with("digit: no such model file or built-in model (built in: digits "));
}

TEST_CASE("a valid checksum does not excuse a wrong version or length") {
  const std::string body = body_of(test::toy_model(1));
  CHECK(load_error(sealed(body)) == "no error");
  CHECK(load_error(sealed(body + "x")) == "the model has bytes left over");
  CHECK(load_error(sealed(body.substr(0, body.size() - 1))) == "the model ends too soon");
  constexpr int kVersionAt = 9;
  CHECK(load_error(sealed(std::string(body).replace(kVersionAt, 1, 1, 99))) ==
        "the model is in format 99, which needs a newer Bakis");
  CHECK(load_error(sealed(std::string(body).replace(kVersionAt + 7, 1, 1, 127))) ==
        "a part of the model is too large");
}

TEST_CASE("a valid checksum does not excuse nonsense") {
  using Fault = std::function<void(ModelData&)>;
  const auto refused = [](int kind, const std::vector<Fault>& faults) {
    for (int n = 0; n < count(faults); ++n) {
      ModelData data = test::toy_model(kind);
      faults[n](data);
      CHECK_MESSAGE(load_error(encode_model(data)) != "no error", "kind ", kind, ", fault ", n);
    }
  };
  refused(0, {[](ModelData& m) { m.features.sample_rate = 0; },
              [](ModelData& m) { m.features.cepstra += 1; },
              [](ModelData& m) { m.search.beam = NAN; },
              [](ModelData& m) { m.calibration.threshold = 2; },
              [](ModelData& m) { m.calibration.word_biases.pop_back(); },
              [](ModelData& m) { m.inventory.units.resize(1); },
              [](ModelData& m) { m.inventory.units[2].emissions.clear(); },
              [](ModelData& m) { m.inventory.units[2].emissions[0] = 99; },
              [](ModelData& m) { m.inventory.units[2].first_transition = 1 << 30; },
              [](ModelData& m) { m.inventory.transitions.probabilities[0] = 0.5; },
              [](ModelData& m) { m.inventory.transitions.probabilities[1] = NAN; },
              [](ModelData& m) { m.inventory.words[0].text = "two"; },
              [](ModelData& m) { m.inventory.words[0].text = "a b"; },
              [](ModelData& m) { m.inventory.words[0].text = "<unk>"; },
              [](ModelData& m) { m.inventory.words[0].pronunciations = {{}}; },
              [](ModelData& m) { m.inventory.words[0].pronunciations = {{99}}; },
              [](ModelData& m) { m.inventory.words[0].pronunciations = {{kSilenceUnit}}; },
              [](ModelData& m) { m.inventory.words[0].pronunciations[0].assign(100'000, 2); },
              [](ModelData& m) { std::get<0>(m.acoustics).log_tables[0][0][0] = INFINITY; },
              [](ModelData& m) { std::get<0>(m.acoustics).log_tables[0].reshape(1, 16); }});
  refused(1, {[](ModelData& m) { std::get<1>(m.acoustics).mixtures[2].covariances.fill(0); },
              [](ModelData& m) { std::get<1>(m.acoustics).mixtures[2].weights.clear(); },
              [](ModelData& m) { std::get<1>(m.acoustics).mixtures.pop_back(); },
              [](ModelData& m) { m.inventory.phones.nodes[0].next = 0; },
              [](ModelData& m) { m.inventory.phones.states = 5; }});
  refused(2, {[](ModelData& m) { std::get<2>(m.acoustics).network.clear(); },
              [](ModelData& m) { std::get<2>(m.acoustics).network[0].shape.taps += 1; },
              [](ModelData& m) { std::get<2>(m.acoustics).network[0].shape.time_stride = 0; },
              [](ModelData& m) { std::get<2>(m.acoustics).network[1].affine.fill(NAN); }});
}

TEST_CASE("a model with any one byte changed is refused or can be used") {
  const test::Samples speech = test::prompt("2");
  for (int kind = 0; kind < test::kToyModels; ++kind) {
    Random random(kind);
    const std::string body = body_of(test::toy_model(kind));
    int used = 0;
    for (int n = 0; n < 400; ++n) {
      std::string changed = body;
      changed[random.below(count(body))] = static_cast<char>(random.bits());
      if (load_error(sealed(changed)) != "no error") continue;
      Recognizer recognizer{Model(decode_model(sealed(changed)))};
      for (const Result& result :
           recognizer.recognize(std::span(speech).first(1600), {test::kRate}))
        CHECK((result.confidence >= 0 && result.confidence <= 1));
      ++used;
    }
    CHECK((used > 0 && used < 400));
  }
}

TEST_CASE("a decimal-comma locale changes neither a model file nor a result") {
  struct Commas : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
  };
  const auto work = [] {
    const Model model(decode_model(encode_model(Model::load().data())));
    const Grammar grammar = Grammar::parse("public <a> = /0.25/ 4071 | /1.5/ 4072;");
    return std::pair(encode_model(model.data()),
                     Recognizer(model, {.grammar = grammar, .alternatives = 2})
                         .recognize(test::say("4 0 7 1"), {test::kRate}));
  };
  const std::locale before = std::locale::global({std::locale::classic(), new Commas});
  const auto with_commas = work();
  std::locale::global(before);
  CHECK((with_commas == work()));
}

}  // namespace
}  // namespace bakis
