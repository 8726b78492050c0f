#include "bakis/training/adapt.hpp"

#include <fmt/core.h>

#include "bakis/training/adaptation/adapters.hpp"

namespace bakis {

Model adapt(const Model& model, const Corpus& corpus, const TrainingOptions& options) {
  ModelData data = model.data();
  for (const Utterance& utterance : corpus) {
    for (const std::string& word : transcript(utterance, options))
      data.inventory.require(word, utterance.origin);
  }
  options.log.progress("reading", 0, 1);
  const TrainingSet set = load_training_set(corpus, model.sample_rate(), options);
  const std::string source =
      fmt::format("{} recordings, {:.1f} minutes", set.takes.size(), set.seconds() / 60);
  options.log.note(fmt::format("adapting the {} model to {}, with {} of its {} words", data.recipe,
                               source, set.vocabulary.size(), data.inventory.words.size()));
  std::visit([&](auto& acoustics) { adapt_acoustics(acoustics, model, set, options); },
             data.acoustics);
  data.provenance += "; adapted to " + source;
  return Model(std::move(data));
}

}  // namespace bakis
