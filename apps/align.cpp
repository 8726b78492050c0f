#include <fmt/core.h>

#include "bakis/evaluation/vocabulary.hpp"
#include "bakis/frontend/audio_file.hpp"
#include "bakis/recognizer/model/spelling.hpp"
#include "bakis/support/files.hpp"
#include "bakis/support/text.hpp"
#include "cli/console.hpp"
#include "plot/alignment_plot.hpp"
#include "report/alignment_formats.hpp"
#include "report/output_file.hpp"
#include "subcommands.hpp"

namespace bakis::app {
namespace {

enum class AlignmentFormat { text, json, ctm, audacity, textgrid };

struct AlignArguments {
  std::filesystem::path audio;
  std::string text;
  std::string model = std::string(Model::kDefault);
  AlignmentFormat format = AlignmentFormat::text;
  Tier tier = Tier::words;
  std::filesystem::path plot;
  std::filesystem::path lexicon;
};

std::string formatted(const AlignedRecording& recording, AlignmentFormat format, Tier tier) {
  switch (format) {
    case AlignmentFormat::json:
      return alignment_json(recording);
    case AlignmentFormat::ctm:
      return alignment_ctm(recording, tier);
    case AlignmentFormat::audacity:
      return audacity_labels(recording, tier);
    case AlignmentFormat::textgrid:
      return text_grid(recording);
    default:
      return alignment_table(recording, tier);
  }
}

int align_recording(const AlignArguments& arguments) {
  const std::vector<std::string> words = split_phrase(arguments.text);
  if (words.empty()) throw UsageError("TEXT holds no words");
  if (!arguments.plot.empty()) check_output_file(arguments.plot, ".svg");
  Model model = Model::load(arguments.model);
  if (!arguments.lexicon.empty())
    model = with_words(model, Lexicon::load(arguments.lexicon), spell_numerals(words));
  const std::vector<float> samples = read_audio(arguments.audio, model.sample_rate());

  AlignedRecording recording{
      arguments.audio.string(), static_cast<double>(samples.size()) / model.sample_rate(), {}};
  try {
    recording.words = align(model, samples, Vocabulary(model.words()).spelled(words));
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", recording.name, error.what()));
  }
  if (tier_of(recording, arguments.tier).empty()) {
    throw Error(arguments.model + ": models whole words, so it has no phones");
  }
  print(formatted(recording, arguments.format, arguments.tier));
  if (!arguments.plot.empty()) {
    write_file(arguments.plot, alignment_plot(arguments.audio.filename().string(), samples,
                                              model.sample_rate(), recording.words));
  }
  return kSuccess;
}

}  // namespace

void add_align(Command& bakis) {
  Command& command = bakis.subcommand("align", "Find when each word of a known text was spoken");
  auto& arguments = command.make<AlignArguments>();
  command.positional("AUDIO", arguments.audio, "A recording, or - for standard input").required();
  command.positional("TEXT", arguments.text, "What was said, in words or numerals").required();
  command.option("--model", "NAME|FILE", arguments.model, "A built-in model or a model file");
  command.option("--lexicon", "FILE", arguments.lexicon,
                 "Pronunciations of further words, for a model of phones");
  command.choice("--format", arguments.format,
                 {{"text", AlignmentFormat::text},
                  {"json", AlignmentFormat::json},
                  {"ctm", AlignmentFormat::ctm},
                  {"audacity", AlignmentFormat::audacity},
                  {"textgrid", AlignmentFormat::textgrid}},
                 "Output; json and textgrid hold every tier");
  command.choice("--tier", arguments.tier,
                 {{"words", Tier::words}, {"phones", Tier::phones}, {"states", Tier::states}},
                 "What text, ctm and audacity list");
  command.option("--plot", "FILE.svg", arguments.plot,
                 "Draw the spectrogram with the words and the state path");
  command.example("bakis align call.wav \"one five two\"", "Print each word's start and end");
  command.example("bakis align call.wav 152 --format textgrid > call.TextGrid", "For Praat");
  command.example("bakis align call.wav 152 --plot call.svg", "See the path through the states");
  command.run = [&arguments] { return align_recording(arguments); };
}

}  // namespace bakis::app
