#include "bakis/recognizer/model.hpp"

#include <fmt/core.h>

#include "bakis/recognizer/model/built_in.hpp"
#include "bakis/recognizer/model/model_file.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/files.hpp"
#include "bakis/support/text.hpp"

namespace bakis {
namespace {

void validate_settings(const ModelData& data) {
  const SearchSettings& search = data.search;
  const Calibration& calibration = data.calibration;
  const auto moderate = [](const WordBias& bias) {
    return all_moderate(std::array{bias.always, bias.alone});
  };
  if (!all_moderate(std::array{search.beam, search.insertion_penalty, search.garbage_penalty,
                               search.language_weight, calibration.threshold}) ||
      search.beam <= 0 || search.language_weight < 0 || calibration.threshold < 0 ||
      calibration.threshold > 1 || !all_moderate(calibration.own) ||
      !all_moderate(calibration.context) ||
      !std::ranges::all_of(calibration.word_biases, moderate) ||
      calibration.word_biases.size() != data.inventory.words.size()) {
    throw Error("a setting of the search or of confidence is out of range");
  }
}

/// The scorer's columns, less those that are only padding.
int scored_emissions(const Acoustics& acoustics, const Scorer& scorer) {
  if (const auto* codebooks = std::get_if<CodebookAcoustics>(&acoustics))
    return codebooks->emissions;
  if (const auto* gaussians = std::get_if<GaussianAcoustics>(&acoustics))
    return count(gaussians->mixtures);
  return scorer.columns();
}

Model named_model(std::string_view bytes, std::string_view name) {
  try {
    return Model(decode_model(bytes));
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", name, error.what()));
  }
}

}  // namespace

struct Model::Parts {
  ModelData data;
  std::unique_ptr<Scorer> scorer;
};

Model::Model(ModelData data) {
  auto parts = std::make_shared<Parts>(Parts{std::move(data), nullptr});
  const FeatureOptions& features = parts->data.features;
  features.validate();
  parts->scorer =
      std::visit([&](const auto& acoustics) { return make_scorer(acoustics, features.columns()); },
                 parts->data.acoustics);
  parts->data.inventory.validate(scored_emissions(parts->data.acoustics, *parts->scorer));
  validate_settings(parts->data);
  parts_ = std::move(parts);
}

Model Model::load(const std::string& name_or_file) {
  for (const BuiltInModel& model : built_in_models()) {
    if (model.name == name_or_file) return named_model(model.bytes, model.name);
  }
  std::error_code ignored;
  if (name_or_file.find_first_of("./") == std::string::npos &&
      !std::filesystem::exists(name_or_file, ignored)) {
    throw Error(fmt::format("{}: no such model file or built-in model (built in: {})", name_or_file,
                            join_words(built_in_names())));
  }
  return named_model(read_file(name_or_file, kMaxModelBytes), name_or_file);
}

std::vector<std::string> Model::built_in_names() {
  std::vector<std::string> names;
  for (const BuiltInModel& model : built_in_models()) names.emplace_back(model.name);
  std::ranges::sort(names);
  return names;
}

void Model::save(const std::filesystem::path& file) const {
  write_file(file, encode_model(data()));
}

std::vector<std::string> Model::words() const {
  std::vector<std::string> words;
  for (const VocabularyWord& word : data().inventory.words) words.push_back(word.text);
  return words;
}

int Model::sample_rate() const { return data().features.sample_rate; }
const ModelData& Model::data() const { return parts_->data; }
const Scorer& Model::scorer() const { return *parts_->scorer; }

}  // namespace bakis
