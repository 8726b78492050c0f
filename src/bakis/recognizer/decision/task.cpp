#include "bakis/recognizer/decision/task.hpp"

#include "bakis/recognizer/language/graphs.hpp"
#include "bakis/recognizer/language/ngram.hpp"
#include "bakis/support/error.hpp"

namespace bakis {
namespace {

constexpr int kMostAlternatives = 1000;

void require_option(bool sound, const char* rule) {
  if (!sound) throw Error(rule);
}

SearchSettings checked_settings(SearchSettings settings, const RecognizerOptions& options) {
  const std::array given = {options.length.has_value(), options.grammar.has_value(),
                            !options.language_model.empty()};
  require_option(std::ranges::count(given, true) <= 1,
                 "give only one of a length, a grammar and a language model");
  require_option(!options.spot || (std::ranges::count(given, true) == 0 && options.reject &&
                                   options.check == Check::none),
                 "spotting needs rejection, and takes no length, grammar, language model or check");
  require_option(!options.forward_scores || (options.length && options.length->longest == 1),
                 "forward scores are for isolated words");
  require_option(options.alternatives >= 0 && options.alternatives <= kMostAlternatives,
                 "the number of alternatives must be from 0 to 1000");
  const double threshold = options.threshold.value_or(0);
  require_option(threshold >= 0 && threshold <= 1, "the threshold must be from 0 to 1");
  for (const double wait : {options.waits.complete, options.waits.open, options.waits.incomplete}) {
    require_option(wait > 0 && wait <= 30, "a wait must be above 0 and at most 30 seconds");
  }
  settings.beam = static_cast<float>(options.beam.value_or(settings.beam));
  settings.insertion_penalty =
      static_cast<float>(options.insertion_penalty.value_or(settings.insertion_penalty));
  settings.language_weight =
      static_cast<float>(options.language_weight.value_or(settings.language_weight));
  require_option(settings.beam > 0, "the beam must be above 0");
  require_option(all_moderate(std::array{settings.insertion_penalty, settings.language_weight}) &&
                     settings.language_weight >= 0,
                 "the insertion penalty or the language weight is out of range");
  // A beam narrower than the cost of starting a word would let none start.
  settings.beam += std::max(settings.insertion_penalty, 0.0F);
  return settings;
}

Task::Language compile_language(WordGraph graph, const Inventory& inventory,
                                const SearchSettings& settings) {
  Network network(graph, inventory, settings);
  return {std::move(graph), std::move(network)};
}

}  // namespace

Task::Task(const Model& chosen_model, const RecognizerOptions& chosen_options)
    : model(chosen_model),
      options(chosen_options),
      settings(checked_settings(model.data().search, options)),
      threshold(options.threshold.value_or(model.data().calibration.threshold)),
      loop(compile_language(any_words(inventory()), inventory(), settings)) {
  if (!options.language_model.empty()) {
    WordGraph graph = to_graph(read_arpa(options.language_model));
    graph.final_log_weights[0] = 0;  // silence alone is always possible
    language_model = compile_language(std::move(graph), inventory(), settings);
  }
  if (options.grammar)
    constraint = compile_language(options.grammar->graph(), inventory(), settings);
  if (options.length) {
    constraint = compile_language(
        word_strings(loop.graph.words, options.length->shortest, options.length->longest),
        inventory(), settings);
  }
}

}  // namespace bakis
