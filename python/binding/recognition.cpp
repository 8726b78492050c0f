#include "bakis/bakis.hpp"
#include "bakis/support/numerals.hpp"
#include "bakis/support/text.hpp"
#include "binding.hpp"

namespace bakis::python {
namespace {

using Path = std::filesystem::path;

std::vector<std::string> spoken_words(std::string_view text) {
  return spell_numerals(split_words(text));
}

void bind_model_and_grammar(nb::module_& module) {
  nb::class_<Model>(module, "Model", "A vocabulary's model. Immutable; threads may share it.")
      .def_static(
          "load", [](const Path& name) { return Model::load(name); },
          "name_or_file"_a = std::string(Model::kDefault), Unlocked(),
          "A built-in model by name, or a model file.")
      .def_static("built_in_names", &Model::built_in_names)
      .def("save", &Model::save, "file"_a, Unlocked(), "Replaces the file whole or not at all.")
      .def_prop_ro("words", &Model::words)
      .def_prop_ro("sample_rate", &Model::sample_rate);

  nb::class_<Grammar>(module, "Grammar", "What may be spoken. Immutable; threads may share it.")
      .def_static("load", &Grammar::load, "file"_a, Unlocked(), "JSGF, or a phrase a line.")
      .def_static("parse", &Grammar::parse, "text"_a, Unlocked(), "The same, from text.")
      .def(
          "accepts",
          [](const Grammar& grammar, std::string_view text) {
            return grammar.accepts(spoken_words(text));
          },
          "text"_a);
}

void bind_recognizer_options(nb::module_& module) {
  nb::class_<Length>(module, "Length").def(nb::init<int, int>());
  nb::class_<Waits>(module, "Waits").def(nb::init<double, double, double>());
  nb::enum_<Check>(module, "Check").value("none", Check::none).value("luhn", Check::luhn);

  using Options = RecognizerOptions;
  nb::class_<Options>(module, "RecognizerOptions")
      .def(nb::init<>())
      .def_rw("length", &Options::length)
      .def_rw("grammar", &Options::grammar)
      .def_rw("language_model", &Options::language_model)
      .def_rw("language_weight", &Options::language_weight)
      .def_rw("lexicon", &Options::lexicon)
      .def_rw("check", &Options::check)
      .def_rw("reject", &Options::reject)
      .def_rw("threshold", &Options::threshold)
      .def_rw("spot", &Options::spot)
      .def_rw("alternatives", &Options::alternatives)
      .def_rw("forward_scores", &Options::forward_scores)
      .def_rw("segment", &Options::segment)
      .def_rw("waits", &Options::waits)
      .def_rw("beam", &Options::beam)
      .def_rw("insertion_penalty", &Options::insertion_penalty);
}

std::vector<Result> recognize_channel(Recognizer& recognizer, const Path& file,
                                      std::optional<int> channel) {
  AudioReader reader(file, {.channel = channel});
  std::vector<Result> results;
  recognizer.recognize(reader, [&](const Result& result) { results.push_back(result); });
  return results;
}

}  // namespace

void bind_recognition(nb::module_& module) {
  bind_model_and_grammar(module);
  bind_recognizer_options(module);

  nb::class_<Recognizer>(module, "Recognizer")
      .def(nb::init<const Model&, const RecognizerOptions&>(), Unlocked())
      .def(
          "start",
          [](Recognizer& recognizer, int sample_rate, int channels, std::optional<int> channel) {
            recognizer.start({sample_rate, channels, channel});
          },
          "sample_rate"_a, "channels"_a, "channel"_a.none(), Unlocked())
      .def(
          "push",
          [](Recognizer& recognizer, const Samples& samples) {
            return recognizer.push(as_span(samples));
          },
          Unlocked())
      .def("finish", &Recognizer::finish, Unlocked())
      .def("partial", &Recognizer::partial, Unlocked())
      .def("set_grammar", &Recognizer::set_grammar, "grammar"_a.none(), Unlocked())
      .def("recognize", &recognize_channel, "file"_a, "channel"_a.none(), Unlocked());

  module.def("read_audio", [](const Path& file, int sample_rate) {
    check_format({.sample_rate = sample_rate});
    return to_array(unlocked([&] { return read_audio(file, sample_rate); }));
  });
  module.def(
      "align",
      [](const Model& model, const Path& file, std::string_view text) {
        return align(model, read_audio(file, model.sample_rate()), spoken_words(text));
      },
      Unlocked());
}

}  // namespace bakis::python
