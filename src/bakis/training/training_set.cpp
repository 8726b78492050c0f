#include "bakis/training/training_set.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "bakis/recognizer/result.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/matrix.hpp"
#include "bakis/support/parallel.hpp"
#include "bakis/support/text.hpp"

namespace bakis {
namespace {

constexpr int kOneHeldOutIn = 6;
constexpr int kMostWholeWords = 2000;
constexpr long kLongestTakeSeconds = 1200;

Corpus in_fixed_order(Corpus corpus) {
  std::ranges::stable_sort(corpus, {}, [](const Utterance& u) {
    return std::tie(u.speaker, u.audio.native(), u.start_seconds, u.words);
  });
  return corpus;
}

std::vector<std::vector<float>> read_all(const Corpus& corpus, int sample_rate, int threads) {
  std::vector<std::vector<float>> signals(corpus.size());
  parallel_for(count(corpus), threads,
               [&](int n, int) { signals[n] = read_audio(corpus[n], sample_rate); });
  return signals;
}

/// In decibels, after pre-emphasis, over 20 ms for each 10 ms.
std::vector<float> frame_levels(std::span<const float> samples, int sample_rate) {
  const int hop = sample_rate / kFramesPerSecond;
  std::vector<float> levels;
  for (int centre = hop / 2; centre < count(samples); centre += hop) {
    const float* first = samples.data() + std::max(centre - hop, 1);
    const float* last = samples.data() + std::min(centre + hop, count(samples));
    const float energy = std::transform_reduce(first, last, first - 1, 0.0F, std::plus(),
                                               [](float a, float b) { return (a - b) * (a - b); });
    levels.push_back(10 * std::log10(energy + 1e-12F));
  }
  return levels;
}

/// Speech rises and falls by many decibels, unless tightly trimmed. Silence, hiss and hum do not.
bool is_silent(const Take& take, int sample_rate) {
  const std::vector<float> levels = frame_levels(take.samples, sample_rate);
  if (count(levels) < 4) return true;
  const auto [lowest, highest] = std::minmax_element(levels.begin() + 1, levels.end() - 1);
  const bool trimmed = count(levels) < kFramesPerSecond / 2;
  return *highest - *lowest < (trimmed ? 1.0F : 5.0F);
}

void weigh_words(std::vector<Take>& takes) {
  std::map<std::pair<std::string_view, std::string_view>, double> in_source;
  std::map<std::pair<std::string_view, std::string_view>, double> from_speaker;
  for (const Take& take : takes) {
    for (const std::string& word : take.words) {
      ++in_source[{take.source, word}];
      ++from_speaker[{take.speaker, word}];
    }
  }
  double total = 0;
  int words = 0;
  for (Take& take : takes) {
    for (const std::string& word : take.words) {
      total += take.weights.emplace_back(std::pow(in_source[{take.source, word}], -0.6) *
                                         std::pow(from_speaker[{take.speaker, word}], -0.15));
      ++words;
    }
  }
  for (Take& take : takes) {
    for (double& weight : take.weights) weight *= words / total;
  }
}

/// Holds out whole speakers if there are many, or else repeated takes. Every word keeps at least
/// half of its takes.
void hold_out(TrainingSet& set, std::uint64_t seed) {
  const bool by_speaker = set.speakers() >= 2 * kOneHeldOutIn;
  std::map<std::string, int> total;
  for (const Take& take : set.takes) {
    for (const std::string& word : take.words) ++total[word];
  }
  std::map<std::string, int> held;
  std::map<std::string, int> speakers_by_source;
  std::map<std::pair<std::string, std::string>, int> repeats;
  std::string speaker;
  bool speaker_held = false;
  for (Take& take : set.takes) {
    if (take.synthetic) continue;
    if (std::exchange(speaker, take.speaker) != take.speaker) {
      speaker_held = (speakers_by_source[take.source]++ + seed) % kOneHeldOutIn == 2;
    }
    const int repeat = repeats[{take.speaker, count(take.words) == 1 ? take.words[0] : ""}]++;
    const auto can_spare = [&](const std::string& word) {
      return 2 * (held[word] + 1) <= total[word];
    };
    take.held_out = (by_speaker ? speaker_held : repeat % kOneHeldOutIn == 1) &&
                    std::ranges::all_of(take.words, can_spare);
    for (const std::string& word : take.words) held[word] += take.held_out ? 1 : 0;
  }
}

}  // namespace

std::vector<std::string> transcript(const Utterance& utterance, const TrainingOptions& options) {
  std::vector<std::string> words = spell_numerals(utterance.words);
  for (std::string& word : words) {
    if (word == kUnknownWord)
      throw Error(utterance.origin + ": correct or remove the <unk> in this transcript");
    for (const auto& [written, learned] : options.aliases) {
      if (word == normalize_word(written)) word = normalize_word(learned);
    }
  }
  return words;
}

bool TrainingSet::in_vocabulary(const std::string& word) const {
  return std::ranges::binary_search(vocabulary, word);
}

int TrainingSet::speakers() const {
  std::set<std::string_view> names;
  for (const Take& take : takes) {
    if (!take.synthetic) names.insert(take.speaker);
  }
  return count(names);
}

double TrainingSet::seconds() const {
  double samples = 0;
  for (const Take& take : takes) samples += take.synthetic ? 0 : count(take.samples);
  return samples / sample_rate;
}

std::vector<std::string> TrainingSet::spoken_words() const {
  std::set<std::string> words;
  for (const Take& take : takes) words.insert(take.words.begin(), take.words.end());
  return {words.begin(), words.end()};
}

TrainingSet load_training_set(const Corpus& corpus, int sample_rate,
                              const TrainingOptions& options) {
  TrainingSet set;
  set.sample_rate = sample_rate;
  if (!options.lexicon.empty()) set.lexicon = Lexicon::load(options.lexicon);
  Corpus ordered = in_fixed_order(corpus);
  std::ranges::move(in_fixed_order(options.synthetic), std::back_inserter(ordered));
  for (const Utterance& utterance : ordered) {
    const std::vector<std::string> words = transcript(utterance, options);
    for (const std::string& word : words) {
      if (!set.lexicon || !set.lexicon->find(word).empty()) continue;
      throw Error(fmt::format("{}: {} has no pronunciation for {}", utterance.origin,
                              set.lexicon->name(), in_quotes(word)));
    }
    set.takes.push_back(
        {utterance.name, utterance.speaker, utterance.audio.parent_path().filename(), words, {}});
    set.takes.back().synthetic = set.takes.size() > corpus.size();
  }
  std::set<std::string> wanted;
  for (const std::string& word : options.words.empty() ? set.spoken_words() : options.words)
    wanted.insert(normalize_word(word));
  set.vocabulary.assign(wanted.begin(), wanted.end());
  if (wanted.empty()) throw Error("no recording has a transcript, so there is no word to learn");
  if (!set.lexicon && count(set.spoken_words()) > kMostWholeWords) {
    throw Error(fmt::format(
        "the transcripts hold over {} different words; build them from phones with a lexicon",
        kMostWholeWords));
  }

  std::vector<std::vector<float>> signals = read_all(ordered, sample_rate, options.threads);
  for (int n = 0; n < count(signals); ++n) {
    if (std::ssize(signals[n]) > kLongestTakeSeconds * sample_rate)
      throw Error(ordered[n].origin +
                  ": the recording is over 20 minutes long; list it in stretches");
    set.takes[n].samples = std::move(signals[n]);
  }
  std::erase_if(set.takes, [&](const Take& take) {
    const bool silent = is_silent(take, sample_rate);
    if (silent) options.log.note(fmt::format("skipped {}: it is silent", take.name));
    return silent;
  });
  const std::vector<std::string> spoken = set.spoken_words();
  for (const std::string& word : set.vocabulary) {
    if (!std::ranges::binary_search(spoken, word))
      throw Error(fmt::format("no usable recording of the word {}", in_quotes(word)));
  }
  weigh_words(set.takes);
  hold_out(set, options.seed);
  set.noises = read_all(in_fixed_order(options.noises), sample_rate, options.threads);
  set.rooms = read_all(in_fixed_order(options.rooms), sample_rate, options.threads);
  return set;
}

std::vector<bool> find_loud_frames(std::span<const float> samples, int sample_rate) {
  const std::vector<float> levels = frame_levels(samples, sample_rate);
  if (levels.empty()) return {};
  std::vector<float> sorted = levels;
  std::ranges::sort(sorted);
  const float peak = sorted.back();
  const float low = sorted[sorted.size() / 8];
  const float threshold = std::clamp(low + 0.3F * (peak - low), peak - 32, peak - 12);
  std::vector<bool> loud;
  for (const float level : levels) loud.push_back(level > threshold);
  return loud;
}

}  // namespace bakis
