// The gmm recipe: cepstra, and a mixture of Gaussians in each state of each word.

#include "bakis/training/recipes/learner.hpp"
#include "bakis/training/word_models.hpp"

namespace bakis {
namespace {

FeatureOptions chosen_features(const TrainingSet& set, const TrainingOptions& options) {
  FeatureOptions features = gaussian_features(set.sample_rate);
  features.kind = options.features.value_or(features.kind);
  return features;
}

class GmmLearner final : public Learner {
 public:
  GmmLearner(const TrainingSet& set, const TrainingOptions& options)
      : set_(set),
        options_(options),
        features_(chosen_features(set, options)),
        models_(start_word_models(set, features_,
                                  {.frames_per_state = 3.5,
                                   .phone_states = 3,
                                   .shortest_garbage = kShortestGarbageFrames,
                                   .copies = set.lexicon ? 2 : 0},
                                  false, options)) {}

  ModelData begin() override {
    constexpr double kFramesPerComponent = 60;
    const int most = options_.mixtures.value_or(8);
    for (int size = 1;
         size < most && models_.gaussians.grow(most, kFramesPerComponent * (set_.lexicon ? 4 : 1));
         size *= 2) {
      options_.log.progress("mixtures", size, most);
      models_.reestimate(2, {false, false, options_.threads});
    }
    return model();
  }

  ModelData complete() override {
    models_.reestimate(2, {false, true, options_.threads});
    return model();
  }

 private:
  ModelData model() const {
    return {"gmm",
            "",
            features_,
            GaussianAcoustics{models_.gaussians.mixtures()},
            keep_vocabulary(models_.inventory, set_),
            {.beam = 200, .insertion_penalty = 80, .garbage_penalty = 80, .language_weight = 12},
            {}};
  }

  const TrainingSet& set_;
  const TrainingOptions& options_;
  FeatureOptions features_;
  WordModels models_;
};

}  // namespace

std::unique_ptr<Learner> gmm_learner(const TrainingSet& set, const TrainingOptions& options) {
  return std::make_unique<GmmLearner>(set, options);
}

}  // namespace bakis
