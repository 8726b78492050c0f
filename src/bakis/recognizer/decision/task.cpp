#include "bakis/recognizer/decision/task.hpp"

#include <fmt/core.h>

#include "bakis/recognizer/decision/confidence.hpp"
#include "bakis/recognizer/language/graphs.hpp"
#include "bakis/recognizer/language/ngram.hpp"
#include "bakis/recognizer/language/simplify.hpp"
#include "bakis/recognizer/model/spelling.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/text.hpp"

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
  check_threshold(options.threshold);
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

/// In running speech most near matches are false, so a spotted word must be likelier than not.
double default_threshold(const Model& model, const RecognizerOptions& options) {
  return std::max<double>(model.data().calibration.threshold, options.spot ? 0.5 : 0);
}

Task::Language compile_language(WordGraph graph, const Inventory& inventory,
                                const SearchSettings& settings) {
  Network network(graph, inventory, settings);
  return {std::move(graph), std::move(network)};
}

/// The graph of the grammar or of the language model.
std::optional<WordGraph> given_graph(const RecognizerOptions& options) {
  if (options.grammar) return options.grammar->graph();
  if (options.language_model.empty()) return std::nullopt;
  WordGraph graph = to_graph(read_arpa(options.language_model));
  graph.final_log_weights[0] = 0;  // silence alone is always possible
  return graph;
}

Model with_lexicon(const Model& model, const RecognizerOptions& options,
                   const std::optional<WordGraph>& graph) {
  if (options.lexicon.empty()) return model;
  const Lexicon lexicon = Lexicon::load(options.lexicon);
  return with_words(model, lexicon, graph ? graph->words : lexicon.words());
}

/// A language model is usually written for more words than one model knows, so it loses those
/// words, where a grammar would be refused. A grammar loses only words that no line of it names.
void drop_unknown_words(WordGraph& graph, const Inventory& inventory,
                        const RecognizerOptions& options) {
  std::vector<bool> dropped;
  for (int n = 0; n < count(graph.words); ++n) {
    const bool required = options.grammar && !graph.origins[n].empty();
    dropped.push_back(!required && inventory.find(graph.words[n]) == kGarbage);
  }
  const auto total = static_cast<int>(std::ranges::count(dropped, true));
  if (total == 0) return;
  if (!options.grammar) {
    const auto first = std::ranges::find(dropped, true) - dropped.begin();
    const std::string cause = fmt::format("{}: no pronunciation for {}", graph.origins[first],
                                          in_quotes(graph.words[first]));
    if (total == count(dropped)) throw Error(cause + ", nor for any other word");
    options.note(fmt::format("{}; {} of the {} words are left out", cause, total, dropped.size()));
  }
  std::erase_if(graph.arcs, [&](const WordGraph::Arc& arc) {
    return arc.word != WordGraph::kNoWord && dropped[arc.word];
  });
  remove_unused_words(graph);
}

}  // namespace

Task::Task(const Model& chosen_model, const RecognizerOptions& chosen_options)
    : Task(chosen_model, chosen_options, given_graph(chosen_options)) {}

Task::Task(const Model& chosen_model, const RecognizerOptions& chosen_options,
           std::optional<WordGraph> graph)
    : model(with_lexicon(chosen_model, chosen_options, graph)),
      options(chosen_options),
      settings(checked_settings(model.data().search, options)),
      threshold(options.threshold.value_or(default_threshold(model, options))),
      loop(compile_language(any_words(inventory()), inventory(), settings)) {
  if (options.length)
    graph = word_strings(loop.graph.words, options.length->shortest, options.length->longest);
  if (!graph) return;
  drop_unknown_words(*graph, inventory(), options);
  (options.language_model.empty() ? constraint : language_model) =
      compile_language(std::move(*graph), inventory(), settings);
}

}  // namespace bakis
