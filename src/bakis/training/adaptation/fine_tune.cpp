// A network is adapted by a short, gentle stretch of the training that made it.

#include "bakis/hmm/recursions/viterbi.hpp"
#include "bakis/support/error.hpp"
#include "bakis/training/adaptation/adapters.hpp"
#include "bakis/training/embedded.hpp"
#include "bakis/training/network/fit.hpp"
#include "bakis/training/variations.hpp"

namespace bakis {
namespace {

/// What the model itself takes each frame for, once it is told the words.
LabelledTake label_by_model(const Example& example, const Model& model) {
  const Inventory& inventory = model.data().inventory;
  const std::vector<int> words = word_indices(*example.take, inventory);
  const JoinedWords joined = join_transcript(inventory, words);
  Matrix<float> scores(0, model.scorer().columns());
  model.scorer().open()->push(example.frames, true, scores);
  const hmm::Path path = hmm::Viterbi().best_path(
      example.graph, inventory.transitions.probabilities, scores, training_beam(example.graph));
  LabelledTake labelled{example.take, {}, {}};
  for (int t = 0; t < example.frames.rows() && !path.states.empty(); ++t) {
    const int state = path.states[t / model.scorer().step()];
    const int position = joined.origins[state].word;
    if (position == count(labelled.words)) labelled.words.push_back({words[position], t, t});
    if (position != kSilence) labelled.words.back().last = t + 1;
    labelled.frames.push_back({joined.topology.emissions[state], FrameLabel::kNoDetail});
  }
  return labelled;
}

/// The examples with their variations, which keep the speaker's voice, as scenes.
std::vector<Scene> faithful_scenes(Examples examples, const Labels& labels, const TrainingSet& set,
                                   const FeatureOptions& features, const TrainingOptions& options) {
  add_variations(examples, set, features, options);
  std::vector<Scene> scenes;
  for (int n = 0; n < count(examples); ++n) {
    const LabelledTake& take = labels.takes[n % labels.takes.size()];
    Scene& scene = scenes.emplace_back();
    scene.frames = std::move(examples[n].frames);
    scene.words = word_indices(*take.take, labels.inventory);
    scene.labels.resize(scene.frames.rows());  // silence, for the pauses at both ends
    std::ranges::copy(take.frames,
                      scene.labels.begin() + (count(scene.labels) - count(take.frames)) / 2);
  }
  return scenes;
}

}  // namespace

void adapt_acoustics(NeuralAcoustics& acoustics, const Model& model, const TrainingSet& set,
                     const TrainingOptions& options) {
  const ModelData& data = model.data();
  Labels labels{data.inventory, 0, {}};
  Examples examples;
  for (Example& example : make_examples(set, data.inventory, data.features, 0, options)) {
    LabelledTake labelled = label_by_model(example, model);
    if (labelled.words.empty()) {
      options.log.note("skipped " + example.take->name + ": it is too short for its words");
      continue;
    }
    labels.takes.push_back(std::move(labelled));
    examples.push_back(std::move(example));
  }
  if (examples.empty()) throw Error("no recording is long enough for its words");

  // Scenes in other voices and rooms, with noise and garbage, keep it from forgetting those.
  const Surroundings surroundings(set, 50, options.seed);
  const SceneMaker maker(labels, surroundings, data.features, true);
  std::vector<Scene> sample(200);
  Random draws(options.seed);
  for (Scene& scene : sample) scene = maker.make(draws);
  const Objective objective(data.inventory, data.search, 0, model.scorer().step(), sample);
  const std::vector<Scene> faithful =
      faithful_scenes(std::move(examples), labels, set, data.features, options);
  const auto next_scene = [&](Random& random) {
    return random.chance(0.5) ? random.pick(faithful) : maker.make(random);
  };

  neural::Network network = neural::dequantize(acoustics.network);
  const int steps = std::clamp(static_cast<int>(set.seconds()), 60, 600);
  fit_to_scenes(network, objective, {next_scene, acoustics.input_gain, 800},
                {.steps = steps,
                 .learning_rate = 3e-4F,
                 .weight_decay = 0,
                 .jitter = 0.2F,
                 .threads = options.threads,
                 .seed = options.seed},
                [&](int step) { options.log.progress("network", step + 1, steps); });
  acoustics.network = neural::quantize(network);
}

}  // namespace bakis
