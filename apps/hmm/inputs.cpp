#include "hmm/inputs.hpp"

#include <cmath>

#include "bakis/support/text.hpp"
#include "cli/fields.hpp"

namespace bakis::app {

void HmmArguments::declare(Command& command) {
  command.positional("MODEL", model, "A model in JSON").required();
  command.positional("SEQUENCES", files, "Text files of sequences, or - for stdin").required();
  command
      .choice("--layout", layout,
              {{"lines", hmm::Layout::lines},
               {"column", hmm::Layout::column},
               {"blocks", hmm::Layout::blocks}},
              "A sequence is a line, a whole file of frames, or a block between blank lines")
      .shown_default("lines");
  command.choice("--format", json, {{"text", false}, {"json", true}}, "How results are printed");
}

HmmInputs::HmmInputs(const HmmArguments& arguments) : model(hmm::read_model(arguments.model)) {
  for (const std::filesystem::path& given : arguments.files) {
    const std::filesystem::path file = given == "-" ? "/dev/stdin" : given;
    hmm::SequenceFile read = hmm::read_sequences(file, model, arguments.layout);
    for (int n = 0; n < count(read.sequences); ++n) {
      sequences.push_back(std::move(read.sequences[n]));
      places.push_back(Place{file.native(), read.lines[n]}.str());
    }
  }
}

std::string hmm_number(double value, bool json) {
  if (!json) return fmt::format("{:.10g}", value);
  return std::isfinite(value) ? fmt::format("{}", value) : "null";
}

std::string state_names(const hmm::Model& model, const std::vector<int>& states, bool json) {
  std::string text;
  for (const int state : states) {
    if (!text.empty()) text += json ? ", " : " ";
    text += json ? json_string(model.states[state].name) : model.states[state].name;
  }
  return json ? "[" + text + "]" : text;
}

}  // namespace bakis::app
