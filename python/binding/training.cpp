#include "bakis/evaluation/evaluate.hpp"
#include "bakis/frontend/features.hpp"
#include "bakis/support/numerals.hpp"
#include "bakis/support/text.hpp"
#include "binding.hpp"

namespace bakis::python {
namespace {

using Sets = std::vector<std::filesystem::path>;

Corpus read_all(const Sets& sets) {
  Corpus corpus;
  for (const auto& set : sets) std::ranges::move(read_corpus(set), std::back_inserter(corpus));
  return corpus;
}

void bind_features(nb::module_& module) {
  nb::enum_<FeatureKind>(module, "FeatureKind")
      .value("lpc", FeatureKind::lpc_cepstra)
      .value("mel", FeatureKind::mel_cepstra)
      .value("log_mel", FeatureKind::log_mel);
  nb::class_<FeatureOptions>(module, "FeatureOptions")
      .def(nb::init<>())
      .def_rw("kind", &FeatureOptions::kind)
      .def_rw("sample_rate", &FeatureOptions::sample_rate)
      .def_rw("window_ms", &FeatureOptions::window_ms)
      .def_rw("lpc_order", &FeatureOptions::lpc_order)
      .def_rw("mel_bands", &FeatureOptions::mel_bands)
      .def_rw("cepstra", &FeatureOptions::cepstra)
      .def_rw("delta_order", &FeatureOptions::delta_order);
  module.def("features", [](const Samples& samples, const FeatureOptions& options) {
    return to_array(unlocked([&] {
      options.validate();
      check_samples(as_span(samples));
      return compute_features(as_span(samples), options).frames;
    }));
  });
}

Model train_on_sets(const Sets& sets, const Sets& noises, const Sets& rooms, const Sets& synthetic,
                    TrainingOptions options, std::function<void(std::string_view)> note) {
  options.words = spell_numerals(split_words(join_words(options.words)));
  options.noises = read_all(noises);
  options.rooms = read_all(rooms);
  options.synthetic = read_all(synthetic);
  options.log.note = std::move(note);
  options.log.progress = [](std::string_view /*stage*/, int /*done*/, int /*total*/) {
    check_signals();
  };
  return train(read_all(sets), options);
}

std::string evaluate_as_json(const Sets& paths, const std::string& name, const Model& model,
                             const RecognizerOptions& options, int threads) {
  std::vector<TestSet> sets;
  sets.reserve(paths.size());
  for (const auto& path : paths) sets.push_back({path, read_corpus(path)});
  return to_json(evaluate(sets, {name, ModelRun{model, options}}, {.threads = threads}));
}

}  // namespace

void bind_training(nb::module_& module) {
  bind_features(module);
  nb::enum_<Recipe>(module, "Recipe")
      .value("classic", Recipe::classic)
      .value("gmm", Recipe::gmm)
      .value("neural", Recipe::neural)
      .value("few_takes", Recipe::few_takes);
  nb::class_<TrainingOptions>(module, "TrainingOptions")
      .def(nb::init<>())
      .def_rw("recipe", &TrainingOptions::recipe)
      .def_rw("words", &TrainingOptions::words)
      .def_rw("aliases", &TrainingOptions::aliases)
      .def_rw("lexicon", &TrainingOptions::lexicon)
      .def_rw("sample_rate", &TrainingOptions::sample_rate)
      .def_rw("features", &TrainingOptions::features)
      .def_rw("codebook_size", &TrainingOptions::codebook_size)
      .def_rw("mixtures", &TrainingOptions::mixtures)
      .def_rw("epochs", &TrainingOptions::epochs)
      .def_rw("threshold", &TrainingOptions::threshold)
      .def_rw("threads", &TrainingOptions::threads)
      .def_rw("seed", &TrainingOptions::seed);
  module.def("train", &train_on_sets, Unlocked());
  module.def("evaluate", &evaluate_as_json, Unlocked());
}

}  // namespace bakis::python
