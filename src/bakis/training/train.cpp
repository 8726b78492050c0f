#include "bakis/training/train.hpp"

#include <fmt/core.h>

#include "bakis/support/error.hpp"
#include "bakis/training/calibrate.hpp"
#include "bakis/training/recipes/learner.hpp"
#include "bakis/training/tune.hpp"

namespace bakis {
namespace {

/// Telephone audio has this rate, and a model that works at it takes any recording.
constexpr int kModelRate = 8000;

void check_options(const TrainingOptions& options) {
  if (options.codebook_size < 2 || options.codebook_size > 4096)
    throw Error("the codebook size must be from 2 to 4096");
  if (options.mixtures.value_or(1) < 1 || options.mixtures.value_or(1) > 256)
    throw Error("the mixtures must be from 1 to 256");
  if (options.epochs.value_or(1) < 1 || options.epochs.value_or(1) > 10000)
    throw Error("the epochs must be from 1 to 10000");
  if (options.features == FeatureKind::log_mel) throw Error("Gaussians need cepstra as features");
}

/// A network needs many voices to learn from. With few, Gaussians do better and train at once.
Recipe suitable_recipe(const TrainingSet& set) {
  return set.speakers() >= 12 && set.seconds() >= 300 ? Recipe::neural : Recipe::gmm;
}

std::unique_ptr<Learner> make_learner(Recipe recipe, const TrainingSet& set,
                                      const TrainingOptions& options) {
  if (recipe == Recipe::classic) return classic_learner(set, options);
  return recipe == Recipe::gmm ? gmm_learner(set, options) : neural_learner(set, options);
}

}  // namespace

Model train(const Corpus& corpus, const TrainingOptions& options) {
  check_options(options);
  options.log.progress("reading", 0, 1);
  const TrainingSet set = load_training_set(corpus, kModelRate, options);
  const std::string provenance = fmt::format("{} recordings, {} speakers, {:.1f} minutes",
                                             set.takes.size(), set.speakers(), set.seconds() / 60);
  const Recipe recipe = options.recipe.value_or(suitable_recipe(set));
  constexpr std::array kNames = {"classic", "gmm", "neural"};
  options.log.note(fmt::format("learning {} words with the {} recipe from {}",
                               set.vocabulary.size(), kNames[static_cast<int>(recipe)],
                               provenance));

  const std::unique_ptr<Learner> learner = make_learner(recipe, set, options);
  ModelData model = learner->begin();
  const Rejection rejection = calibrate(model, set, options);
  if (rejection.held_out_words > 0) {
    options.log.note(fmt::format("on held-out recordings: {} errors in {} words",
                                 rejection.held_out_errors, rejection.held_out_words));
  }
  if (tune("FIRST", 0.5) < 1) model = learner->complete();
  rejection.apply_to(model);
  model.provenance = provenance;
  return Model(std::move(model));
}

}  // namespace bakis
