#include "bakis/training/network/scenes.hpp"

#include <numeric>

#include "bakis/corpora/augment.hpp"
#include "bakis/frontend/features.hpp"
#include "bakis/recognizer/acoustics/scorer.hpp"

namespace bakis {
namespace {

/// A random vocal tract, and a microphone with a bumpy response and perhaps a narrow band.
Coloring random_coloring(int bands, Random& random) {
  Coloring coloring{std::exp(random.uniform(-0.15, 0.24)), synthetic_microphone(bands, 7, random)};
  const double low_edge = random.chance(0.25) ? random.uniform(0, 0.2) * bands : 0;
  const double high_edge = random.chance(0.25) ? random.uniform(0.8, 1) * bands : bands;
  const double slope = random.uniform(3, 12);
  for (int band = 0; band < bands; ++band) {
    const double loss_db = slope * std::max({low_edge - band, band - high_edge, 0.0});
    coloring.band_gains[band] *= static_cast<float>(std::pow(10, -loss_db / 10));
  }
  return coloring;
}

std::span<const float> sound_of(const LabelledTake& source, int first, int last, std::size_t hop) {
  return std::span(source.take->samples).subspan(first * hop, (last - first) * hop);
}

/// From the lowest sample to the highest, and above zero.
double swing(const LabelledTake& source, int first, int last, int hop) {
  const auto [lowest, highest] = std::ranges::minmax(sound_of(source, first, last, hop));
  return highest - lowest + 1e-9;
}

/// The frames of a run of words: tightly cut, or with some of the silence on either side.
std::pair<int, int> with_margins(const LabelledTake& source, int first_word, int last_word,
                                 Random& random) {
  const std::vector<TimedWord>& words = source.words;
  const auto margin = [&] { return random.chance(0.3) ? random.below(5) - 2 : random.below(60); };
  const int whole_frames = count(source.frames) - 1;
  const int earliest = first_word > 0 ? words[first_word - 1].last : 0;
  const int latest = last_word + 1 < count(words) ? words[last_word + 1].first : whole_frames;
  return {std::max(words[first_word].first - margin(), earliest),
          std::min(words[last_word].last + margin(), latest)};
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
  const bool drawn_out = random.chance(0.1);
  const double tempo =
      std::exp(drawn_out ? random.uniform(-1.0, -0.3) : random.uniform(-0.3, 0.25));
  Scene changed{Matrix<float>(0, scene.frames.cols()), {}, scene.words};
  double rate = tempo;
  for (double position = 0; position < scene.frames.rows(); position += rate) {
    if (random.chance(0.1)) rate = tempo * std::exp(0.25 * random.uniform(-1, 1));
    changed.frames.append(scene.frames.view().slice(static_cast<int>(position), 1));
    changed.labels.push_back(scene.labels[static_cast<int>(position)]);
  }
  scene = std::move(changed);
}

/// Flattens a few runs of bands and of frames, so that no one cue is relied on.
void mask_patches(Matrix<float>& frames, Random& random) {
  const int bands = frames.cols();
  for (int n = 0; n < 2; ++n) {
    const int width = random.below(6);
    const int first = random.below(bands - width + 1);
    for (int t = 0; t < frames.rows(); ++t) {
      std::fill_n(frames[t] + first, width,
                  std::reduce(frames[t], frames[t + 1]) / static_cast<float>(bands));
    }
  }
  for (int first = random.below(100); first < frames.rows(); first += 10 + random.below(100)) {
    const int last = std::min(first + random.below(7), frames.rows());
    for (int t = first; t < last; ++t)
      std::ranges::fill(frames.row(t),
                        std::reduce(frames[t], frames[t + 1]) / static_cast<float>(bands));
  }
}

}  // namespace

/// A scene that is still sound.
struct SceneMaker::Draft {
  int hop;
  bool harsh = true;  ///< whether it may lose detail to trimming, noise and masks
  std::vector<float> samples = {};
  std::vector<FrameLabel> labels = {};
  std::vector<int> words = {};

  void add_silence(int frames) {
    labels.resize(labels.size() + frames);
    samples.resize(labels.size() * hop);
  }

  void add_frames(const LabelledTake& source, int first, int last, double gain) {
    if (last <= first) return;
    const std::span<const float> sound = sound_of(source, first, last, hop);
    const float offset = std::reduce(sound.begin(), sound.end()) / static_cast<float>(sound.size());
    labels.insert(labels.end(), source.frames.begin() + first, source.frames.begin() + last);
    add_silence(0);
    const std::span<float> added = std::span(samples).last(sound.size());
    std::ranges::transform(
        sound, added.begin(),
        [offset, factor = static_cast<float>(gain)](float x) { return factor * (x - offset); });
    const int fade = hop / 4;  // or the cuts would click
    for (int n = 0; n < fade; ++n) {
      added[n] *= static_cast<float>(n) / static_cast<float>(fade);
      added[added.size() - 1 - n] *= static_cast<float>(n) / static_cast<float>(fade);
    }
  }

  void add_word(int word) {
    if (word != kGarbage || words.empty() || words.back() != kGarbage) words.push_back(word);
  }

  void turn_to_garbage(int first) {
    for (FrameLabel& label : std::span(labels).subspan(first)) {
      if (label.emission != kSilenceEmission) label = {kGarbageEmission, FrameLabel::kNoDetail};
    }
    add_word(kGarbage);
  }

  /// Speech played backwards is in no one's vocabulary.
  void add_backwards(const Draft& other) {
    const int start = count(labels);
    samples.insert(samples.end(), other.samples.rbegin(), other.samples.rend());
    labels.insert(labels.end(), other.labels.rbegin(), other.labels.rend());
    turn_to_garbage(start);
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
    : surroundings_(&surroundings),
      features_(features),
      // Words built from phones often differ in one brief sound, which a harsh scene would hide.
      harsh_share_(labels.inventory.phones.names.empty() ? 0.9 : 0.35) {
  // A word that few kinds of recording have is drawn more often, in all, than its weights say.
  std::map<int, double> totals;
  for (const LabelledTake& labelled : labels.takes) {
    for (int n = 0; n < count(labelled.words) && !labelled.take->words.empty(); ++n)
      totals[labelled.words[n].word] += labelled.take->weights[n];
  }
  const double evenness = labels.inventory.phones.names.empty() ? 0.7 : 0;
  for (const LabelledTake& labelled : labels.takes) {
    const Take& take = *labelled.take;
    if (take.held_out && !held_out) continue;
    for (int n = 0; n < count(labelled.words); ++n) {
      const TimedWord& word = labelled.words[n];
      if (take.words.empty()) {
        (take.synthetic ? synthetic_words_ : untranscribed_)
            .add({&labelled, n}, word.last - word.first);
        continue;
      }
      const double weight = take.weights[n];
      if (word.word == kGarbage) {
        other_words_.add({&labelled, n}, std::sqrt(weight));
      } else {
        vocabulary_.add({&labelled, n}, weight / std::pow(totals[word.word], evenness));
      }
      by_word_[word.word].add({&labelled, n}, weight);
      by_speaker_[take.speaker].add({&labelled, n}, word.word == kGarbage ? weight / 4 : weight);
    }
  }
}

/// Appends the anchor's word with some of its neighbours and some of the silence around them.
void SceneMaker::add_piece(const Anchor& anchor, Draft& draft, Random& random) {
  const LabelledTake& source = *anchor.take;
  const int reach = random.chance(0.35) || source.take->words.empty() ? 1 : 3;
  const int first_word = std::max(anchor.word - random.below(reach), 0);
  const int last_word = std::min(anchor.word + random.below(reach), count(source.words) - 1);
  auto [first, last] = with_margins(source, first_word, last_word, random);
  if (source.take->words.empty()) {  // any stretch of it will do
    const int length = 20 + random.below(180);
    first += random.below(std::max(last - first - length, 0));
    last = std::min(last, first + length);
  }
  if (last <= first) return;
  if (draft.harsh && first_word == last_word && random.chance(0.14)) {
    trim_weak_ends(source.take->samples, draft.hop, random.uniform(10, 25), first, last);
  }
  draft.add_frames(source, first, last,
                   random.uniform(0.2, 0.5) / swing(source, first, last, draft.hop));
  for (int n = first_word; n <= last_word; ++n) draft.add_word(source.words[n].word);
}

/// Appends the start of one word and the end of another. Unless they are the same word, the result
/// is garbage, though it sounds partly right and has a familiar voice and microphone.
void SceneMaker::add_chimera(const Anchor& head, const Anchor& tail, Draft& draft, Random& random) {
  const int start = count(draft.labels);
  const double share = random.uniform(0.35, 0.6);
  for (const Anchor* half : {&head, &tail}) {
    const TimedWord& word = half->timed();
    const auto [first, last] = with_margins(*half->take, half->word, half->word, random);
    if (last <= first) continue;
    const int middle =
        std::clamp(word.first + static_cast<int>(share * (word.last - word.first)), first, last);
    draft.add_frames(*half->take, half == &head ? first : middle, half == &head ? middle : last,
                     0.35 / swing(*half->take, first, last, draft.hop));
  }
  if (head.timed().word == tail.timed().word) return draft.add_word(head.timed().word);
  draft.turn_to_garbage(start);
}

SceneMaker::Draft SceneMaker::compose(Random& random) const {
  Draft draft{features_.hop_samples(), random.chance(harsh_share_)};
  const auto pause = [&] {
    return random.chance(0.55) ? 0 : random.below(random.chance(0.1) ? 150 : 30);
  };
  draft.add_silence(pause());
  const int pieces = random.chance(0.55) ? 1 : 2 + random.below(2);
  const Anchor* anchor = nullptr;
  for (int piece = 0; piece < pieces; ++piece) {
    const double kind = random.uniform();
    const bool transcribed = anchor != nullptr && !anchor->take->take->words.empty();
    const bool other_words = !other_words_.anchors.empty();
    if (transcribed && random.chance(0.6)) {  // the same speaker goes on, or repeats the word
      if (random.chance(0.85)) anchor = &by_speaker_.at(anchor->take->take->speaker).draw(random);
    } else if (kind < 0.22 && other_words) {
      anchor = &other_words_.draw(random);
    } else if (kind >= 0.22 && kind < 0.36 && !synthetic_words_.anchors.empty()) {
      anchor = &synthetic_words_.draw(random);
    } else if (kind > 1 - 0.15 && !untranscribed_.anchors.empty()) {
      anchor = &untranscribed_.draw(random);
    } else {
      anchor = &vocabulary_.draw(random);
    }

    const int word = anchor->timed().word;
    if (!anchor->take->take->words.empty() && random.chance(0.12)) {
      const Urn& tails = word != kGarbage && random.chance(0.25) ? by_word_.at(word)
                         : random.chance(0.5) ? by_speaker_.at(anchor->take->take->speaker)
                                              : vocabulary_;
      add_chimera(*anchor, tails.draw(random), draft, random);
    } else if (random.chance(word == kGarbage ? 0.15 : other_words ? 0 : 0.05)) {
      Draft forwards{draft.hop};
      add_piece(*anchor, forwards, random);
      draft.add_backwards(forwards);
    } else {
      add_piece(*anchor, draft, random);
    }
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
    surroundings_->degrade(draft.samples, draft.harsh ? 1 : 0.1, random);
  }
  Scene scene{
      compute_features(draft.samples, features_, random_coloring(features_.mel_bands, random))
          .frames,
      std::move(draft.labels), std::move(draft.words)};
  change_tempo(scene, random);
  if (draft.harsh) mask_patches(scene.frames, random);
  return scene;
}

}  // namespace bakis
