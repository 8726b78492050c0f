#include "bakis/hmm/hmm.hpp"
#include "fuzz.hpp"

// A model, then a form feed and its sequences.
void bakis::fuzz::try_input(std::string_view bytes) {
  hmm::Model model = hmm::parse_model(take_file(bytes), "model");
  hmm::parse_model(hmm::to_json(model), "output");
  const hmm::Layout layout = bytes.size() % 2 == 0 ? hmm::Layout::lines : hmm::Layout::column;
  const auto sequences = hmm::parse_sequences(bytes, "sequences", model, layout).sequences;
  const double log_likelihood = hmm::score(model, sequences[0]);
  const double best = hmm::decode(model, sequences[0]).log_probability;
  require(!std::isnan(log_likelihood) && std::isfinite(log_likelihood) == std::isfinite(best));
  hmm::FitOptions options;
  options.max_passes = 2;
  hmm::fit(model, sequences, options);
  hmm::sample(model, 5);
}
