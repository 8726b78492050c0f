// The neural recipe: the word HMMs stay, and a small network over log mel bands scores their
// states.

#include "bakis/training/network/fit.hpp"
#include "bakis/training/recipes/learner.hpp"

namespace bakis {
namespace {

constexpr int kStep = 3;  // frames for each output
constexpr float kFloorDb = 55;
/// Brings the loudest band of the loudest frame to about the network's ceiling.
constexpr float kInputGain = 0.5F;
constexpr int kBatchFrames = 1500;

/// Convolutions over frequency, which treat a higher voice like a lower one, and then over time.
/// It looks 110 ms ahead, which a live result can afford.
neural::Network initial_network(int bands, int outputs, Random& random) {
  constexpr int kFilters = 32;
  constexpr int kWidth = 160;
  neural::Network network;
  const auto add = [&](const neural::LayerShape& shape) { network.emplace_back(shape, random); };
  add({.in_positions = bands,
       .in_channels = 1,
       .channels = kFilters,
       .taps = kStep + 4,
       .first_tap = -2,
       .time_stride = kStep,
       .width = 4,
       .position_stride = 2});
  add({.in_positions = bands / 2,
       .in_channels = kFilters,
       .channels = kFilters,
       .width = 4,
       .position_stride = 2});
  add({.in_channels = bands / 4 * kFilters, .channels = kWidth});
  for (const auto& [first, spacing] : {std::pair{-1, 1}, {-1, 1}, {-3, 2}, {-6, 3}}) {
    add({.in_channels = kWidth,
         .channels = kWidth,
         .taps = 3,
         .first_tap = first,
         .tap_spacing = spacing,
         .residual = true});
  }
  add({.in_channels = kWidth, .channels = outputs, .linear = true});
  return network;
}

/// The network without the outputs from `columns` on.
neural::Network keep_outputs(neural::Network network, int columns) {
  neural::Layer& last = network.back();
  last.shape.channels = columns;
  for (Matrix<float>* part : {&last.parameters.weights, &last.parameters.affine}) {
    *part = Matrix<float>(part->view().columns(0, columns));
  }
  return network;
}

class NeuralLearner final : public Learner {
 public:
  NeuralLearner(const TrainingSet& set, const TrainingOptions& options)
      : options_(options),
        features_{.kind = FeatureKind::log_mel,
                  .sample_rate = set.sample_rate,
                  .mel_bands = set.sample_rate > 8000 ? 48 : 32,
                  .floor_db = kFloorDb},
        labels_(label_by_gaussians(set, kStep, options)),
        surroundings_(set, 400, options.seed),
        objective_(labels_.inventory, search_, labels_.details, kStep, sample_scenes()) {
    Random random(options.seed);
    network_ = initial_network(features_.mel_bands, objective_.columns(), random);
    const double steps_per_epoch =
        set.seconds() * kFramesPerSecond / (kBatchFrames * neural::kBatchesPerStep);
    steps_ = static_cast<int>(options.epochs ? *options.epochs * steps_per_epoch
                                             : std::clamp(250 * steps_per_epoch, 2e3, 1.4e4)) +
             2;
  }

  ModelData begin() override { return learn(0, steps_ * 2 / 5, false); }
  ModelData complete() override { return learn(steps_ * 2 / 5, steps_, true); }

 private:
  std::vector<Scene> sample_scenes() const {
    const SceneMaker maker(labels_, surroundings_, features_, true);
    std::vector<Scene> scenes(1000);
    Random random(options_.seed);
    for (Scene& scene : scenes) scene = maker.make(random);
    return scenes;
  }

  ModelData learn(int first_step, int last_step, bool held_out) {
    const SceneMaker maker(labels_, surroundings_, features_, held_out);
    const auto next_scene = [&](Random& random) { return maker.make(random); };
    fit_to_scenes(
        network_, objective_, {next_scene, kInputGain, kBatchFrames},
        {.steps = last_step - first_step,
         .threads = options_.threads,
         .seed = options_.seed + first_step},
        [&](int step) { options_.log.progress("network", first_step + step + 1, steps_); });
    return {"neural",
            "",
            features_,
            NeuralAcoustics{neural::quantize(keep_outputs(network_, objective_.score_columns())),
                            kInputGain},
            labels_.inventory,
            search_,
            {}};
  }

  const TrainingOptions& options_;
  FeatureOptions features_;
  SearchSettings search_{
      .beam = 40, .insertion_penalty = 2.5F, .garbage_penalty = 2.5F, .language_weight = 1.5F};
  Labels labels_;
  Surroundings surroundings_;
  Objective objective_;
  neural::Network network_;
  int steps_ = 0;
};

}  // namespace

std::unique_ptr<Learner> neural_learner(const TrainingSet& set, const TrainingOptions& options) {
  return std::make_unique<NeuralLearner>(set, options);
}

}  // namespace bakis
