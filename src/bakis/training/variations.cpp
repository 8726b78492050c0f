#include "bakis/training/variations.hpp"

#include "bakis/corpora/augment.hpp"
#include "bakis/frontend/features.hpp"
#include "bakis/training/surroundings.hpp"

namespace bakis {
namespace {

constexpr int kVariedSurroundings = 16;

Example vary(const Example& original, std::span<const float> take, const FeatureOptions& features,
             const Surroundings& surroundings, Random& random) {
  constexpr std::size_t kPauseFrames = 15;
  const int hop = features.hop_samples();
  Example copy = original;
  copy.loud.insert(copy.loud.begin(), kPauseFrames, false);
  copy.loud.insert(copy.loud.end(), kPauseFrames, false);
  std::vector<float> samples(kPauseFrames * hop, take.front());
  samples.insert(samples.end(), take.begin(), take.end());
  samples.resize(copy.loud.size() * hop, take.back());
  surroundings.degrade(samples, 0.6, random);

  // A word that follows others is measured against their level, and a first word is not.
  FeatureExtractor extractor(features, {std::exp(0.03 * random.normal()),
                                        synthetic_microphone(features.mel_bands, 5, random)});
  Features heard;
  if (random.chance(0.5)) extractor.push(samples, heard);
  extractor.push(samples, heard);
  extractor.finish(heard);
  heard.frames.drop_front(heard.frames.rows() - count(copy.loud));
  copy.frames = std::move(heard.frames);
  return copy;
}

}  // namespace

void add_variations(Examples& examples, const TrainingSet& set, const FeatureOptions& features,
                    const TrainingOptions& options) {
  const int originals = count(examples);
  constexpr double kWantedSeconds = 800;
  const int copies = std::clamp(static_cast<int>(kWantedSeconds / set.seconds()), 1, 10);
  const Surroundings surroundings(set, kVariedSurroundings, options.seed);
  examples.resize(examples.size() * (1 + copies));
  parallel_for(originals * copies, options.threads, [&](int n, int) {
    Random random(options.seed, n);
    const Example& original = examples[n % originals];
    examples[originals + n] =
        vary(original, original.take->samples, features, surroundings, random);
  });
}

void add_strings(Examples& examples, int originals, const TrainingSet& set,
                 const Inventory& inventory, const FeatureOptions& features,
                 const TrainingOptions& options) {
  constexpr int kTakesInString = 3;
  constexpr int kFewestStrings = 12;
  const Surroundings surroundings(set, kVariedSurroundings, options.seed);
  const std::ptrdiff_t hop = features.hop_samples();
  const int start = count(examples);
  examples.resize(start + std::max(originals, kFewestStrings));
  parallel_for(count(examples) - start, options.threads, [&](int n, int) {
    Random random(options.seed, start + n);
    Example joined = examples[n % originals];
    joined.loud.clear();
    std::vector<float> samples;
    std::vector<int> words;
    for (int k = 0; k < kTakesInString; ++k) {
      const Example& part = examples[k == 1 ? n % originals : random.below(originals)];
      const std::vector<bool>& loud = part.loud;
      const auto first = std::find(loud.begin(), loud.end(), true);
      const auto last = std::max(first, std::find(loud.rbegin(), loud.rend(), true).base());
      joined.loud.insert(joined.loud.end(), first, last);
      const std::vector<float>& take = part.take->samples;
      const auto sample_at = [&](auto frame) {
        return take.begin() + std::min((frame - loud.begin()) * hop, std::ssize(take));
      };
      samples.insert(samples.end(), sample_at(first), sample_at(last));
      samples.resize(joined.loud.size() * hop);
      std::ranges::copy(word_indices(*part.take, inventory), std::back_inserter(words));
    }
    samples.push_back(0);  // never empty
    joined.graph = hmm::Graph(join_transcript(inventory, words).topology);
    examples[start + n] = vary(joined, samples, features, surroundings, random);
  });
}

void add_noises(Examples& examples, const TrainingSet& set, const Inventory& inventory,
                const FeatureOptions& features, const TrainingOptions& options) {
  const Surroundings surroundings(set, kVariedSurroundings, options.seed);
  Random random(options.seed);
  Example noise = examples.front();
  noise.graph = hmm::Graph(join_transcript(inventory, {}).topology);
  for (int n = 0; n < kVariedSurroundings; ++n) {
    const std::vector<float> samples = n == 0 ? std::vector<float>(set.sample_rate)
                                              : surroundings.noise_alone(set.sample_rate, random);
    noise.frames = compute_features(samples, features).frames;
    noise.loud.assign(noise.frames.rows(), false);
    examples.push_back(noise);
  }
}

}  // namespace bakis
