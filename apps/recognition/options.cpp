#include "recognition/options.hpp"

#include "cli/console.hpp"

namespace bakis::app {
namespace {

Length parse_length(const std::string& text) {
  const std::size_t dash = text.find('-', 1);
  Length length;
  parse_value(text.substr(0, dash), length.shortest);
  parse_value(text.substr(dash + 1), length.longest);  // the whole text if there is no dash
  if (length.shortest < 1 || length.longest < length.shortest) {
    throw UsageError(fmt::format("'{}' is not a length such as 4 or 7-10", text));
  }
  return length;
}

}  // namespace

void RecognitionArguments::declare(Command& command) {
  command.heading("What may be spoken");
  command.option("--model", "NAME|FILE", model, "A built-in model or a model file");
  command.flag("--isolated", isolated, "Exactly one word");
  command.custom("--length", "N|A-B", "Exactly N words, or from A to B",
                 [this](const std::string& text) { given.length = parse_length(text); });
  command.option("--grammar", "FILE", grammar, "A JSGF grammar, or phrases one a line");
  command.option("--lm", "FILE", given.language_model, "An n-gram language model in ARPA format");
  command.option("--lm-weight", "W", given.language_weight, "How much the language model counts")
      .range(0, 1000);
  command.option("--lexicon", "FILE", given.lexicon,
                 "Pronunciations of further words, for a model of phones");
  command.choice("--check", given.check, {{"none", Check::none}, {"luhn", Check::luhn}},
                 "Take the best string with a valid check digit");
  command.flag("--spot", given.spot, "Find the model's words inside running speech");

  command.heading("Rejection and alternatives");
  command.flag("--no-reject", given.reject, "Give the best guess, however unsure", false);
  command.option("--threshold", "P", given.threshold, "Words less confident than P become <unk>")
      .range(0, 1);
  command.option("--nbest", "N", given.alternatives, "List the N best different word strings")
      .range(1, 1000)
      .shown_default("");
  command.choice("--score", given.forward_scores, {{"viterbi", false}, {"forward", true}},
                 "With --isolated, 'forward' ranks and lists every word by P(O|word)");

  command.heading("Where an utterance ends");
  command.flag("--segment", given.segment, "Divide at pauses under a length or grammar too");
  constexpr double kLongestWait = 30;
  Waits& waits = given.waits;
  command.option("--wait-complete", "SECONDS", waits.complete, "Pause when no word can follow")
      .range(0, kLongestWait);
  command.option("--wait-open", "SECONDS", waits.open, "Pause when more words may follow")
      .range(0, kLongestWait);
  command.option("--wait-incomplete", "SECONDS", waits.incomplete, "Pause when more must follow")
      .range(0, kLongestWait);

  command.heading("Search (the model has its own defaults)");
  command.option("--beam", "WIDTH", given.beam, "Drop paths this far below the best, in log units")
      .range(0);
  command.option("--penalty", "COST", given.insertion_penalty, "Cost of each word, in log units");
}

RecognizerOptions RecognitionArguments::options() const {
  const int constraints = int{isolated} + int{given.length.has_value()} + int{!grammar.empty()} +
                          int{!given.language_model.empty()};
  if (constraints > 1)
    throw UsageError("give only one of --isolated, --length, --grammar and --lm");
  if (given.forward_scores && !isolated) throw UsageError("--score forward needs --isolated");
  if (given.language_weight && given.language_model.empty()) {
    throw UsageError("--lm-weight needs --lm");
  }
  if (given.threshold && !given.reject) {
    throw UsageError("give only one of --threshold and --no-reject");
  }
  RecognizerOptions chosen = given;
  chosen.note = print_error;
  if (isolated) chosen.length = Length{1, 1};
  if (!grammar.empty()) chosen.grammar = Grammar::load(grammar);
  return chosen;
}

Recognizer RecognitionArguments::recognizer() const {
  const RecognizerOptions chosen = options();
  return Recognizer(Model::load(model), chosen);
}

}  // namespace bakis::app
