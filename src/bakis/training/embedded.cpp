#include "bakis/training/embedded.hpp"

#include <fmt/core.h>

#include <map>
#include <numeric>
#include <set>

#include "bakis/frontend/audio_converter.hpp"
#include "bakis/frontend/features.hpp"
#include "bakis/recognizer/acoustics/scorer.hpp"
#include "bakis/support/text.hpp"
#include "bakis/training/surroundings.hpp"

namespace bakis {
namespace {

/// Loud frames, and the gaps between them that are short enough to lie inside a word.
double speech_frames(const std::vector<bool>& loud) {
  constexpr int kLongestClosure = 12;
  int frames = 0;
  int last = -kLongestClosure - 2;
  for (int t = 0; t < count(loud); ++t) {
    if (!loud[t]) continue;
    frames += t - last <= kLongestClosure ? t - last : 1;
    last = t;
  }
  return frames;
}

/// Shares each take's speech among its words in proportion to their lengths, again and again.
std::map<std::string, double> word_lengths(const TrainingSet& set) {
  std::vector<double> speech;
  for (const Take& take : set.takes)
    speech.push_back(speech_frames(find_loud_frames(take.samples, set.sample_rate)));
  std::map<std::string, double> lengths;
  for (const std::string& word : set.spoken_words()) lengths[word] = 1;
  for (int round = 0; round < 6; ++round) {
    std::map<std::string, std::vector<double>> shares;
    for (int n = 0; n < count(set.takes); ++n) {
      double expected = 0;
      for (const std::string& word : set.takes[n].words) expected += lengths[word];
      for (const std::string& word : set.takes[n].words)
        shares[word].push_back(lengths[word] * speech[n] / expected);
    }
    for (auto& [word, values] : shares) {
      std::ranges::sort(values);
      lengths[word] = std::max(values[values.size() / 2], 1.0);
    }
  }
  return lengths;
}

}  // namespace

hmm::Beam training_beam(const hmm::Graph& graph) {
  constexpr int kWindow = 1500;
  return graph.nodes() <= kWindow ? hmm::Beam() : hmm::Beam{2000, kWindow};
}

Inventory size_whole_words(const TrainingSet& set, double frames_per_state, int shortest_garbage) {
  constexpr long kFewestStates = 4;
  constexpr long kMostStates = 64;
  Inventory inventory = Inventory::without_words(shortest_garbage);
  for (const auto& [word, frames] : word_lengths(set)) {
    const auto states = static_cast<int>(
        std::clamp(std::lround(frames / frames_per_state), kFewestStates, kMostStates));
    const double step = 1 / frames_per_state;
    inventory.words.push_back(
        {word, {{inventory.add_unit(states, std::array{1 - step, 0.9 * step, 0.05 * step})}}});
  }
  return inventory;
}

std::vector<int> word_indices(const Take& take, const Inventory& inventory) {
  std::vector<int> words;
  for (const std::string& word : take.words) words.push_back(inventory.find(word));
  return words;
}

Examples make_examples(const TrainingSet& set, const Inventory& inventory,
                       const FeatureOptions& features, int copies, const TrainingOptions& options) {
  const Surroundings surroundings(set, copies > 0 ? 24 : 0, options.seed);
  Examples examples(set.takes.size() * (1 + copies));
  parallel_for(count(examples), options.threads, [&](int n, int) {
    Example& example = examples[n];
    example.take = &set.takes[n / (1 + copies)];
    if (example.take->words.empty()) return;
    std::vector<float> samples = example.take->samples;
    Random random(options.seed, n);
    const int copy = n % (1 + copies);
    if (copy > 0)
      samples = resample(samples,
                         copy % 2 == 1 ? 20 + 1 + random.below(3) : 20 - 1 - random.below(2), 20);
    example.loud = find_loud_frames(samples, set.sample_rate);
    if (copy > 0) surroundings.degrade(samples, 0.5, random);
    example.frames = compute_features(samples, features).frames;
    const std::vector<double>& weights = example.take->weights;
    if (!weights.empty())
      example.weight =
          static_cast<float>(std::reduce(weights.begin(), weights.end()) / count(weights));
    example.loud.resize(example.frames.rows());
    example.graph =
        hmm::Graph(join_transcript(inventory, word_indices(*example.take, inventory)).topology);
  });

  std::set<std::string_view> learnable;
  const Take* last = nullptr;
  std::erase_if(examples, [&](const Example& example) {
    const bool original = std::exchange(last, example.take) != example.take;
    if (example.take->words.empty()) return true;
    const bool fits = example.frames.rows() >= example.graph.min_frames();
    if (fits) learnable.insert(example.take->words.begin(), example.take->words.end());
    if (!fits && original)
      options.log.note(
          fmt::format("skipped {}: it is too short for its words", example.take->name));
    return !fits;
  });
  for (const std::string& word : set.vocabulary) {
    if (!learnable.contains(word))
      throw Error(fmt::format("no usable recording of the word {}", in_quotes(word)));
  }

  return examples;
}

void favour_silence(const Example& example, MatrixView<float> scores) {
  constexpr int kWeakSoundFrames = 8;
  constexpr float kFavour = 8;
  int nearby = 0;  // loud frames
  for (int t = -kWeakSoundFrames; t < scores.rows; ++t) {
    if (t + kWeakSoundFrames < scores.rows && example.loud[t + kWeakSoundFrames]) ++nearby;
    if (t > kWeakSoundFrames && example.loud[t - kWeakSoundFrames - 1]) --nearby;
    if (t >= 0 && nearby == 0) scores[t][kSilenceEmission] += kFavour;
  }
}

void flat_scores(const Example& example, MatrixView<float> scores) {
  for (int t = 0; t < scores.rows; ++t) {
    for (const int id : example.graph.emissions()) scores[t][id] = example.loud[t] ? 0 : -1;
    scores[t][kSilenceEmission] = example.loud[t] ? -3 : 0;
  }
}

}  // namespace bakis
