#include <nlohmann/json.hpp>

#include "bakis/recognizer/model.hpp"
#include "bakis/recognizer/model/model_data.hpp"
#include "bakis/support/simd.hpp"
#include "bakis/support/text.hpp"
#include "cli/console.hpp"
#include "subcommands.hpp"

namespace bakis::app {
namespace {

struct InfoArguments {
  std::string model{Model::kDefault};
  bool json = false;
};

std::string describe_acoustics(const CodebookAcoustics& acoustics) {
  std::string sizes;
  for (const Matrix<float>& codebook : acoustics.codewords)
    sizes += fmt::format("{}{}", sizes.empty() ? "" : ", ", codebook.rows());
  return fmt::format("codebooks of {} entries", sizes);
}

std::string describe_acoustics(const GaussianAcoustics& acoustics) {
  int gaussians = 0;
  for (const hmm::Mixture& mixture : acoustics.mixtures) gaussians += mixture.components();
  return fmt::format("{} Gaussians", gaussians);
}

std::string describe_acoustics(const NeuralAcoustics& acoustics) {
  int weights = 0;
  for (const neural::QuantizedLayer& layer : acoustics.network)
    weights += count(layer.weights.values());
  return fmt::format("a network of {} layers and {} 8-bit weights", acoustics.network.size(),
                     weights);
}

int show_info(const InfoArguments& arguments) {
  const Model model = Model::load(arguments.model);
  const ModelData& data = model.data();
  constexpr std::array kFeatureNames = {"LPC cepstra", "mel cepstra", "log mel bands"};
  const nlohmann::ordered_json facts = {
      {"model", arguments.model},
      {"recipe", data.recipe},
      {"trained_on", data.provenance},
      {"words", model.words()},
      {"sample_rate", model.sample_rate()},
      {"features",
       fmt::format("{}, {} values a frame", kFeatureNames[static_cast<int>(data.features.kind)],
                   data.features.columns())},
      {"acoustics", std::visit([](const auto& acoustics) { return describe_acoustics(acoustics); },
                               data.acoustics)},
      {"states", data.inventory.emissions()},
      {"step_ms", model.scorer().step() * 1000 / kFramesPerSecond},
      {"beam", data.search.beam},
      {"insertion_penalty", data.search.insertion_penalty},
      {"threshold", std::round(data.calibration.threshold * 100.0) / 100},
      {"built_in_models", Model::built_in_names()},
      {"kernels", simd_name(simd_level())}};
  if (arguments.json) {
    print(facts.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
    return kSuccess;
  }
  for (const auto& fact : facts.items()) {
    const nlohmann::ordered_json& value = fact.value();
    std::string name = fact.key();
    std::ranges::replace(name, '_', ' ');
    const std::string text = value.is_array()    ? join_words(value.get<std::vector<std::string>>())
                             : value.is_string() ? value.get<std::string>()
                                                 : value.dump();
    print(fmt::format("{:<19}{}\n", name, printable(text)));
  }
  return kSuccess;
}

}  // namespace

void add_info(Command& bakis) {
  Command& command = bakis.subcommand("info", "Describe a model");
  auto& arguments = command.make<InfoArguments>();
  command.positional("MODEL", arguments.model, "A built-in model's name, or a model file");
  command.choice("--format", arguments.json, {{"text", false}, {"json", true}}, "Output format");
  command.example("bakis info", "Describe the default model");
  command.example("bakis info mine.bakis", "List a model's words and settings");
  command.run = [&arguments] { return show_info(arguments); };
}

}  // namespace bakis::app
