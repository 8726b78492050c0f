#include "bakis/recognizer/acoustics/observer.hpp"

namespace bakis {

float Observations::peak_snr(int first, int last) const {
  float peak = 0;
  for (int t = first * step; t < std::min(last * step, count(snr)); ++t)
    peak = std::max(peak, snr[t]);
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
  features_.snr.clear();
}

void Observer::forget(int rows) {
  scores_.drop_front(rows);
  features_.snr.erase(features_.snr.begin(),
                      features_.snr.begin() + std::min(rows * step_, count(features_.snr)));
}

}  // namespace bakis
