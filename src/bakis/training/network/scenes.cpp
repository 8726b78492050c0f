#include "bakis/training/network/scenes.hpp"

#include <numeric>

#include "bakis/frontend/features.hpp"
#include "bakis/recognizer/acoustics/scorer.hpp"
#include "bakis/training/tune.hpp"

namespace bakis {
namespace {

/// A random vocal tract, and a microphone with a bumpy response and perhaps a narrow band.
Coloring random_coloring(int bands, Random& random) {
  Coloring coloring{std::exp(random.uniform(TUNE(WARPLO, -0.15), TUNE(WARPHI, 0.24))), {}};
  std::vector<double> decibels(bands);
  for (int ripples = 1; ripples <= 5; ++ripples) {
    const double depth = TUNE(EQ, 7) * random.normal() / ripples;
    for (int band = 0; band < bands; ++band)
      decibels[band] += depth * std::cos(std::numbers::pi * ripples * (band + 0.5) / bands);
  }
  const double low_edge = random.chance(0.25) ? random.uniform(0, 0.2) * bands : 0;
  const double high_edge = random.chance(0.25) ? random.uniform(0.8, 1) * bands : bands;
  const double slope = random.uniform(3, 12);
  for (int band = 0; band < bands; ++band) {
    decibels[band] -= slope * std::max({low_edge - band, band - high_edge, 0.0});
    coloring.band_gains.push_back(static_cast<float>(std::pow(10, decibels[band] / 10)));
  }
  return coloring;
}

/// Narrows the frames [first, last) as a noise gate or a careless editor would, by dropping the
/// ends that lie `decibels` below the peak. That often takes a word's consonants.
void trim_weak_ends(std::span<const float> samples, int hop, double decibels, int& first,
                    int& last) {
  constexpr int kFewestFrames = 13;
  const auto energy = [&](int frame) {
    const auto x = samples.subspan(std::size_t{1} * frame * hop, hop);
    const float sum = std::reduce(x.begin(), x.end());
    return std::transform_reduce(x.begin(), x.end(), x.begin(), 0.0F) -
           sum * sum / static_cast<float>(hop);
  };
  float peak = 0;
  for (int t = first; t < last; ++t) peak = std::max(peak, energy(t));
  const double threshold = peak * std::pow(10, -decibels / 10);
  while (last - first > kFewestFrames && energy(first + 1) < threshold) ++first;
  while (last - first > kFewestFrames && energy(last - 2) < threshold) --last;
}

/// Plays the frames at a rate that wanders about a random tempo.
void change_tempo(Scene& scene, Random& random) {
  const double tempo = std::exp(TUNE(TEMPO, 0.25) * random.uniform(-1.2, 1));
  Scene changed{Matrix<float>(0, scene.frames.cols()), {}, scene.words};
  double rate = tempo;
  for (double position = 0; position < scene.frames.rows(); position += rate) {
    if (random.chance(0.1)) rate = tempo * std::exp(TUNE(WANDER, 0.25) * random.uniform(-1, 1));
    changed.frames.append(scene.frames.view().slice(static_cast<int>(position), 1));
    changed.labels.push_back(scene.labels[static_cast<int>(position)]);
  }
  scene = std::move(changed);
}

/// Flattens a few runs of bands and of frames, so that no one cue is relied on.
void mask_patches(Matrix<float>& frames, Random& random) {
  const int bands = frames.cols();
  for (int n = 0; n < 2; ++n) {
    const int width = random.below(static_cast<int>(TUNE(FMASK, 6)));
    const int first = random.below(bands - width + 1);
    for (int t = 0; t < frames.rows(); ++t) {
      std::fill_n(frames[t] + first, width,
                  std::reduce(frames[t], frames[t + 1]) / static_cast<float>(bands));
    }
  }
  for (int first = random.below(100); first < frames.rows(); first += 10 + random.below(100)) {
    const int last =
        std::min(first + random.below(static_cast<int>(TUNE(TMASK, 7))), frames.rows());
    for (int t = first; t < last; ++t)
      std::ranges::fill(frames.row(t),
                        std::reduce(frames[t], frames[t + 1]) / static_cast<float>(bands));
  }
}

}  // namespace

/// A scene that is still sound.
struct SceneMaker::Draft {
  int hop;
  std::vector<float> samples = {};
  std::vector<FrameLabel> labels = {};
  std::vector<int> words = {};

  void add_silence(int frames) {
    labels.resize(labels.size() + frames);
    samples.resize(labels.size() * hop);
  }
};

void SceneMaker::Urn::add(const Anchor& anchor, double weight) {
  anchors.push_back(anchor);
  totals.push_back(weight + (totals.empty() ? 0 : totals.back()));
}

const SceneMaker::Anchor& SceneMaker::Urn::draw(Random& random) const {
  return anchors[std::ranges::lower_bound(totals, random.uniform() * totals.back()) -
                 totals.begin()];
}

SceneMaker::SceneMaker(const Labels& labels, const Surroundings& surroundings,
                       const FeatureOptions& features, bool held_out)
    : surroundings_(&surroundings), features_(features) {
  for (const LabelledTake& labelled : labels.takes) {
    const Take& take = *labelled.take;
    if (take.held_out && !held_out) continue;
    for (int n = 0; n < count(labelled.words); ++n) {
      const TimedWord& word = labelled.words[n];
      if (take.words.empty()) {
        untranscribed_.add({&labelled, n}, word.last - word.first);
        continue;
      }
      const double weight = take.weights[n];
      (word.word == kGarbage ? other_words_ : vocabulary_)
          .add({&labelled, n}, word.word == kGarbage ? std::sqrt(weight) : weight);
      by_speaker_[take.speaker].add({&labelled, n}, word.word == kGarbage ? weight / 4 : weight);
    }
  }
}

/// Appends the anchor's word with some of its neighbours and some of the silence around them.
void SceneMaker::add_piece(const Anchor& anchor, bool backwards, Draft& draft,
                           Random& random) const {
  const LabelledTake& source = *anchor.take;
  const std::vector<TimedWord>& words = source.words;
  const int reach = random.chance(TUNE(LONE, 0.35)) || source.take->words.empty() ? 1 : 3;
  const int first_word = std::max(anchor.word - random.below(reach), 0);
  const int last_word = std::min(anchor.word + random.below(reach), count(words) - 1);
  const int frames = std::min(count(source.frames), count(source.take->samples) / draft.hop);
  const auto margin = [&] { return random.chance(0.3) ? random.below(5) - 2 : random.below(60); };
  int first =
      std::max(words[first_word].first - margin(), first_word > 0 ? words[first_word - 1].last : 0);
  int last = std::min({words[last_word].last + margin(), frames,
                       last_word + 1 < count(words) ? words[last_word + 1].first : frames});
  if (source.take->words.empty()) {  // any stretch of it will do
    const int length = 20 + random.below(180);
    first += random.below(std::max(last - first - length, 0));
    last = std::min(last, first + length);
  }
  if (last <= first) return;
  if (first_word == last_word && random.chance(TUNE(TRIM, 0.12)))
    trim_weak_ends(source.take->samples, draft.hop, random.uniform(10, 25), first, last);

  const auto sound =
      std::span(source.take->samples)
          .subspan(std::size_t{1} * first * draft.hop, std::size_t{1} * (last - first) * draft.hop);
  const float offset = std::reduce(sound.begin(), sound.end()) / static_cast<float>(sound.size());
  const auto [lowest, highest] = std::ranges::minmax(sound);
  const float gain = static_cast<float>(random.uniform(0.2, 0.5)) / (highest - lowest + 1e-9F);
  const int start = count(draft.labels);
  draft.add_silence(last - first);
  const std::span<float> added = std::span(draft.samples).last(sound.size());
  std::ranges::transform(sound, added.begin(), [&](float x) { return gain * (x - offset); });
  for (int n = 0; n < draft.hop / 4; ++n) {  // fades, or the cuts would click
    const float fade = 4.0F * static_cast<float>(n) / static_cast<float>(draft.hop);
    added[n] *= fade;
    added[added.size() - 1 - n] *= fade;
  }
  std::copy(source.frames.begin() + first, source.frames.begin() + last,
            draft.labels.begin() + start);
  if (backwards) {  // speech played backwards is speech in no one's vocabulary
    std::ranges::reverse(added);
    std::reverse(draft.labels.begin() + start, draft.labels.end());
    for (FrameLabel& label : std::span(draft.labels).subspan(start)) {
      if (label.emission != kSilenceEmission) label = {kGarbageEmission, FrameLabel::kNoDetail};
    }
  }
  for (int n = first_word; n <= last_word; ++n) {
    const int word = backwards ? kGarbage : words[n].word;
    if (word != kGarbage || draft.words.empty() || draft.words.back() != kGarbage)
      draft.words.push_back(word);
  }
}

SceneMaker::Draft SceneMaker::compose(Random& random) const {
  Draft draft{features_.hop_samples()};
  const auto pause = [&] {
    return random.chance(0.55) ? 0 : random.below(random.chance(0.1) ? 150 : 30);
  };
  draft.add_silence(pause());
  const int pieces = random.chance(0.55) ? 1 : 2 + random.below(2);
  const Anchor* anchor = nullptr;
  for (int piece = 0; piece < pieces; ++piece) {
    const double kind = random.uniform();
    bool backwards = false;
    if (anchor != nullptr && !anchor->take->take->words.empty() && random.chance(0.6)) {
      if (random.chance(0.85)) anchor = &by_speaker_.at(anchor->take->take->speaker).draw(random);
    } else if (kind < TUNE(OTHERW, 0.24) && !other_words_.anchors.empty()) {
      anchor = &other_words_.draw(random);
    } else if (kind > 1 - TUNE(OTHERS, 0.15) && !untranscribed_.anchors.empty()) {
      anchor = &untranscribed_.draw(random);
    } else {
      backwards = random.chance(other_words_.anchors.empty() ? 0.15 : TUNE(BACK, 0.03));
      anchor =
          &(backwards && !other_words_.anchors.empty() ? other_words_ : vocabulary_).draw(random);
    }
    add_piece(*anchor, backwards, draft, random);
    draft.add_silence(pause());
  }
  return draft;
}

Scene SceneMaker::make(Random& random) const {
  Draft draft{features_.hop_samples()};
  if (!random.chance(0.04)) draft = compose(random);
  if (count(draft.labels) < kFramesPerSecond / 10) {
    draft = {draft.hop};
    draft.add_silence(30 + random.below(170));
    draft.samples = surroundings_->noise_alone(count(draft.samples), random);
    if (random.chance(0.3))
      std::fill_n(draft.samples.begin(), random.below(count(draft.samples)), draft.samples.back());
  } else {
    surroundings_->degrade(draft.samples, 1, random);
  }
  Scene scene{
      compute_features(draft.samples, features_, random_coloring(features_.mel_bands, random))
          .frames,
      std::move(draft.labels), std::move(draft.words)};
  change_tempo(scene, random);
  mask_patches(scene.frames, random);
  return scene;
}

}  // namespace bakis
