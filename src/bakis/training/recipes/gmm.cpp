// The gmm recipe: cepstra, and a mixture of Gaussians in each state of each word.

#include "bakis/training/recipes/gaussians.hpp"
#include "bakis/training/recipes/learner.hpp"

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
        inventory_(size_whole_words(set, 3.5, kShortestGarbageFrames)),
        examples_(make_examples(set, inventory_, features_, 0, options)),
        gaussians_(inventory_.emissions(), features_.columns()) {}

  ModelData begin() override {
    constexpr double kFramesPerComponent = 60;
    run_passes(4, false);
    while (gaussians_.grow(options_.mixtures.value_or(8), kFramesPerComponent) && passes_ < 20)
      run_passes(2, false);
    return model();
  }

  ModelData complete() override {
    run_passes(2, true);
    return model();
  }

 private:
  void run_passes(int passes, bool held_out) {
    for (int pass = 0; pass < passes; ++pass) {
      baum_welch_pass(examples_, inventory_, gaussians_,
                      {passes_ == 0, held_out, options_.threads});
      ++passes_;
      options_.log.progress("Baum-Welch", passes_, held_out ? passes_ : passes_ + 2);
    }
  }

  ModelData model() const {
    return {"gmm",
            "",
            features_,
            GaussianAcoustics{gaussians_.mixtures()},
            keep_vocabulary(inventory_, set_),
            {.beam = 200, .insertion_penalty = 60, .garbage_penalty = 60, .language_weight = 12},
            {}};
  }

  const TrainingSet& set_;
  const TrainingOptions& options_;
  FeatureOptions features_;
  Inventory inventory_;
  Examples examples_;
  Gaussians gaussians_;
  int passes_ = 0;
};

}  // namespace

std::unique_ptr<Learner> gmm_learner(const TrainingSet& set, const TrainingOptions& options) {
  return std::make_unique<GmmLearner>(set, options);
}

}  // namespace bakis
