#include "bakis/training/enrolment.hpp"

#include <cmath>
#include <map>

#include "bakis/recognizer/recognizer.hpp"
#include "bakis/support/text.hpp"
#include "bakis/training/training_set.hpp"

namespace bakis {
namespace {

double frames_to_seconds(int frames) { return 1.0 * frames / kFramesPerSecond; }

Result hear_take(Recognizer& recognizer, const Utterance& take) {
  const int rate = recognizer.model().sample_rate();
  return recognizer.recognize(read_audio(take, rate), {rate}).front();
}

/// The word strings that scored best, or nearly.
std::vector<std::string> close_alternatives(const Result& result) {
  constexpr double kCloseScore = 200;  // for each second of speech
  std::vector<std::string> close;
  for (const Alternative& alternative : result.alternatives) {
    const double behind = result.alternatives.front().log_score - alternative.log_score;
    if (behind <= kCloseScore * (result.end - result.start))
      close.push_back(join_words(alternative.words));
  }
  return close;
}

}  // namespace

TakeFinder::TakeFinder(int sample_rate)
    : extractor_({.kind = FeatureKind::log_mel, .sample_rate = sample_rate}) {}

std::optional<TakeFinder::Found> TakeFinder::push(std::span<const float> samples) {
  extractor_.push(samples, features_);
  features_.frames.drop_front(features_.frames.rows());
  std::vector<Loudness>& frames = features_.loudness;
  std::optional<Found> found;
  auto next = frames.begin();
  while (next != frames.end() && !found) found = hear(*next++);
  frames.erase(frames.begin(), next);
  if (found) {
    waiting_since_ = frame_;
    loud_frames_ = 0;
  }
  return found;
}

std::optional<TakeFinder::Found> TakeFinder::hear(const Loudness& frame) {
  constexpr float kLoudSnr = 16;        // 12 dB
  constexpr float kLoudShare = 0.001F;  // of the take's peak: 30 dB
  constexpr int kFewestLoudFrames = 8;  // a click has fewer
  constexpr int kPauseFrames = 70;
  constexpr int kMarginFrames = 30;
  ++frame_;
  if (loud_frames_ == 0) peak_ = 0;
  if (frame.snr > kLoudSnr && frame.energy > kLoudShare * peak_) {
    if (loud_frames_++ == 0) first_loud_ = frame_ - 1;
    last_loud_ = frame_;
    peak_ = std::max(peak_, frame.energy);
  }
  if (loud_frames_ == 0) {
    if (frames_to_seconds(frame_ - waiting_since_) > kLongestWait) return Found{Outcome::silence};
    return std::nullopt;
  }
  if (frames_to_seconds(last_loud_ - first_loud_) > kLongestTake) return Found{Outcome::too_long};
  if (frame_ - last_loud_ < kPauseFrames) return std::nullopt;
  if (std::exchange(loud_frames_, 0) < kFewestLoudFrames) return std::nullopt;
  return Found{Outcome::take, frames_to_seconds(std::max(first_loud_ - kMarginFrames, 0)),
               frames_to_seconds(last_loud_ + kMarginFrames)};
}

bool is_clipped(std::span<const float> samples) {
  constexpr int kOneIn = 300;
  const auto at_full_scale = [](float sample) { return std::abs(sample) > 0.97F; };
  return std::ranges::count_if(samples, at_full_scale) > count(samples) / kOneIn;
}

std::optional<int> find_odd_take(const Corpus& takes) {
  constexpr double kUnlike = 0.2;  // as a share of the likeness of the closest two
  if (count(takes) < 3) return std::nullopt;
  // Each take is made a model, and two takes are as alike as their models are sure of each other.
  Matrix<double> sureness(count(takes), count(takes));
  for (int i = 0; i < count(takes); ++i) {
    Utterance whole = takes[i];
    whole.words = {"phrase"};
    Recognizer recognizer(train({whole}, {.recipe = Recipe::few_takes}),
                          {.length = Length{1, 1}, .reject = false});
    for (int j = 0; j < count(takes); ++j)
      sureness[i][j] = i == j ? 0 : hear_take(recognizer, takes[j]).confidence;
  }
  std::vector<double> closest(takes.size());
  for (int i = 0; i < count(takes); ++i) {
    for (int j = 0; j < count(takes); ++j)
      closest[i] = std::max(closest[i], std::sqrt(sureness[i][j] * sureness[j][i]));
  }
  const auto [odd, usual] = std::ranges::minmax_element(closest);
  if (*odd >= kUnlike * *usual) return std::nullopt;
  return static_cast<int>(odd - closest.begin());
}

Appraisal appraise(const Corpus& corpus, const TrainingOptions& options) {
  constexpr int kFolds = 3;
  std::map<std::string, Corpus> phrases;
  for (const Utterance& take : corpus)
    phrases[join_words(transcript(take, options))].push_back(take);
  phrases.erase("");
  Appraisal appraisal;
  for (int fold = 0; fold < kFolds; ++fold) {
    Corpus kept;
    Corpus left_out;
    for (const auto& [phrase, takes] : phrases) {
      for (int n = 0; n < count(takes); ++n)
        (n == fold && count(takes) > 1 ? left_out : kept).push_back(takes[n]);
    }
    if (left_out.empty()) break;
    options.log.progress("trials", fold, kFolds);
    Recognizer recognizer(train(kept, {.recipe = Recipe::few_takes, .threads = options.threads}),
                          {.alternatives = 4, .segment = false});
    for (const Utterance& take : left_out) {
      const std::string spoken = join_words(transcript(take, options));
      const Result result = hear_take(recognizer, take);
      ++appraisal.trials;
      appraisal.right += result.text() == spoken ? 1 : 0;
      for (const std::string& rival : close_alternatives(result)) {
        if (rival != spoken && phrases.contains(rival))
          appraisal.confusable.emplace(std::min(spoken, rival), std::max(spoken, rival));
      }
    }
  }
  return appraisal;
}

}  // namespace bakis
