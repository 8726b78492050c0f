#include "bakis/recognizer/acoustics/observer.hpp"

namespace bakis {

Loudness Observations::peak(int first, int last) const {
  Loudness peak;
  for (int t = first * step; t < std::min(last * step, count(loudness)); ++t) {
    peak = {std::max(peak.energy, loudness[t].energy), std::max(peak.snr, loudness[t].snr)};
  }
  return peak;
}

Observer::Observer(const FeatureOptions& features, const Scorer& scorer)
    : extractor_(features),
      stream_(scorer.open()),
      step_(scorer.step()),
      lookahead_(extractor_.lookahead() + scorer.lookahead()),
      scores_(0, scorer.columns()) {}

void Observer::push(std::span<const float> samples, bool last) {
  extractor_.push(samples, features_);
  if (last) extractor_.finish(features_);
  stream_->push(features_.frames, last, scores_);
  features_.frames.drop_front(features_.frames.rows());
}

void Observer::reset() {
  extractor_.reset();
  stream_->push({}, true, scores_);
  forget(scores_.rows());
  features_.loudness.clear();
}

void Observer::mute(int first, int last) {
  for (int t = first; t < last; ++t)
    scores_[t][kSilenceEmission] = std::ranges::max(scores_.row(t));
}

void Observer::forget(int rows) {
  scores_.drop_front(rows);
  features_.loudness.erase(
      features_.loudness.begin(),
      features_.loudness.begin() + std::min(rows * step_, count(features_.loudness)));
}

}  // namespace bakis
