#include "bakis/recognizer/decision/confidence.hpp"

#include <numeric>

#include "bakis/support/error.hpp"

namespace bakis {
namespace {

/// Grows like a logarithm in both directions, so that no one clue decides alone.
float squash(float x) { return std::copysign(std::log1p(std::abs(x)), x); }

std::array<float, Calibration::kOwnClues> own_clues(const Evidence& word, float rival_score,
                                                    const Observations& heard,
                                                    const Inventory& inventory) {
  const Segment& segment = word.segment;
  const auto rows = static_cast<float>(segment.last - segment.first);
  float over_garbage = segment.score;
  for (int t = segment.first; t < segment.last; ++t)
    over_garbage -= heard.scores[t][kGarbageEmission];
  const float over_rival = segment.score - rival_score;
  const float stretch = std::log(rows / static_cast<float>(inventory.expected_rows(segment.label)));
  constexpr float kClearSnr = 30;  // 15 dB; more says nothing further
  return {1,
          squash(over_rival),
          squash(over_rival / rows),
          squash(over_garbage / rows),
          squash(over_garbage),
          std::min(stretch, 0.0F),
          std::max(stretch, 0.0F),
          std::log(rows * static_cast<float>(heard.step) / 40),
          std::log(std::clamp(word.peak.snr, 1.0F, kClearSnr) / kClearSnr)};
}

void add_context_clues(std::vector<Evidence>& all, int index, int step) {
  constexpr double kNeighbourFrames = 15;
  constexpr int kContextFrames = 400;
  Evidence& word = all[index];
  std::array<double, 2> doubt{};  // that the speech just before, and just after, is not ours
  double support = 0;             // how many words in a row with it are clearly ours
  double doubtful_seconds = 0;
  float loudest = word.peak.energy;
  for (const int side : {0, 1}) {
    const int direction = 2 * side - 1;
    bool unbroken = true;
    for (int n = index + direction; n >= 0 && n < count(all); n += direction) {
      const Segment& other = all[n].segment;
      const int gap =
          step * std::max(word.segment.first - other.last, other.first - word.segment.last);
      if (gap > kContextFrames) break;
      const double belief = all[n].is_word() ? logistic(all[n].own_log_odds) : 0;
      const int frames = std::min(step * (other.last - other.first), kContextFrames - gap);
      doubtful_seconds += (1 - belief) * frames / kFramesPerSecond;
      loudest = std::max(loudest, all[n].peak.energy);
      unbroken = unbroken && all[n].is_word();
      if (unbroken) support += belief * belief * belief;
      if (n != index + direction) continue;
      doubt[side] = (1 - belief) * std::exp(-gap / kNeighbourFrames);
    }
  }
  // However good or bad a word sounds, enough context must be able to outweigh that.
  constexpr double kSurest = 4;
  constexpr double kHesitationSeconds = 0.4;
  const double own = kSurest * std::tanh(word.own_log_odds / kSurest);
  // The more of our words stand together, the longer a preamble they excuse: 3 s for four of them.
  const double talk =
      std::max(doubtful_seconds - kHesitationSeconds - 0.3 * support * support, 0.0);
  // A lone word that touches other speech is usually a piece of it, as "five" is of "goodbye".
  word.solitude = std::exp(-1.5 * support);
  word.context = {1,
                  static_cast<float>(own),
                  static_cast<float>(word.solitude * (doubt[0] + doubt[1])),
                  static_cast<float>(doubt[0] * doubt[1]),
                  static_cast<float>(std::log1p(support)),
                  static_cast<float>(talk),
                  std::log((loudest + 1e-20F) / (word.peak.energy + 1e-20F)) / 4};
}

template <class Clues>
double weighted_sum(const Clues& clues, const Clues& weights) {
  return std::inner_product(clues.begin(), clues.end(), weights.begin(), 0.0);
}

}  // namespace

std::vector<Evidence> gather_evidence(const Decoding& path, const Observations& heard,
                                      const Inventory& inventory, Search& rivals, float beam) {
  std::vector<Evidence> all;
  for (const Segment& segment : path.segments) {
    if (segment.label == kSilence) continue;
    Evidence& evidence = all.emplace_back();
    evidence.segment = segment;
    evidence.peak = heard.peak(segment.first, segment.last);
    if (!evidence.is_word()) continue;
    const std::optional<Decoding> rival =
        rivals.run(heard.scores.slice(segment.first, segment.last - segment.first),
                   {beam, false, segment.label});
    if (rival) evidence.rival = rival->words(inventory);
    evidence.own =
        own_clues(evidence, rival ? static_cast<float>(rival->score) : segment.score - beam, heard,
                  inventory);
  }
  return all;
}

void check_threshold(std::optional<double> threshold) {
  if (threshold && !(*threshold >= 0 && *threshold <= 1))
    throw Error("the threshold must be from 0 to 1");
}

void weigh(std::vector<Evidence>& evidence, const Calibration& calibration, int step) {
  for (Evidence& word : evidence) {
    if (!word.is_word()) continue;
    word.own_log_odds = weighted_sum(word.own, calibration.own) +
                        calibration.word_biases[word.segment.label].always;
  }
  for (int n = 0; n < count(evidence); ++n) {
    Evidence& word = evidence[n];
    if (!word.is_word()) continue;
    add_context_clues(evidence, n, step);
    word.log_odds = weighted_sum(word.context, calibration.context) +
                    word.solitude * calibration.word_biases[word.segment.label].alone;
  }
}

}  // namespace bakis
