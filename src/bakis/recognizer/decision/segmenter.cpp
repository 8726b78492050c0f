#include "bakis/recognizer/decision/segmenter.hpp"

#include "bakis/recognizer/decision/background.hpp"
#include "bakis/support/error.hpp"

namespace bakis {
namespace {

// Seconds.
constexpr double kIdleSpan = 3;        // of plain silence, after which it is forgotten
constexpr double kKeptLeadIn = 0.3;    // of that silence, in case a weak onset lies in it
constexpr double kLongUtterance = 30;  // from here on, any pause ends it
constexpr double kTalkSpan = 0.25;     // of garbage, which is more than a cough or a click
constexpr double kLongSpotting = 2;
constexpr double kLongestUndivided = 1200;

/// Frames are quiet when near the noise floor (6 dB) or far below the speech (25 dB).
constexpr float kQuietSnr = 4;
constexpr float kQuietShare = 0.003F;

}  // namespace

Segmenter::Segmenter(std::shared_ptr<const Task> task, Observer& observer)
    : task_(std::move(task)),
      observer_(&observer),
      segmenting_(task_->options.segment.value_or(!task_->constraint)),
      row_seconds_(task_->seconds_per_row()),
      judge_(*task_),
      open_(task_->open().network) {
  if (task_->constraint) constrained_.emplace(task_->constraint->network);
  reset();
}

void Segmenter::set_task(std::shared_ptr<const Task> task) {
  Segmenter next(std::move(task), *observer_);
  next.first_row_ = first_row_;
  next.gaps_ = gaps_;
  *this = std::move(next);
}

void Segmenter::reset() {
  first_row_ = 0;
  screened_end_ = 0;
  gaps_.clear();
  restart(0);
}

void Segmenter::restart(int forgotten_rows) {
  observer_->forget(forgotten_rows);
  first_row_ += forgotten_rows;
  if (forgotten_rows > 0) screened_end_ = 0;
  judged_end_ = 0;
  const SearchOptions options{task_->settings.beam, task_->options.reject};
  open_.begin(options);
  if (constrained_) constrained_->begin(options);
}

Observations Segmenter::heard(int rows) const {
  Observations all = observer_->observations();
  all.scores.rows = rows;
  return all;
}

void Segmenter::advance(std::vector<Result>& results) {
  for (auto scores = observer_->observations().scores; open_.rows() < scores.rows;) {
    open_.step(scores);
    const std::int64_t first_row = first_row_;
    consider_ending(results);
    if (first_row != first_row_) scores = observer_->observations().scores;
  }
}

void Segmenter::consider_ending(std::vector<Result>& results) {
  const std::optional<Search::Pause> pause = open_.pause();
  const int rows = open_.rows();
  const double seconds = rows * row_seconds_;
  const double long_enough = task_->options.spot ? kLongSpotting : kLongUtterance;
  if (pause && pause->speech_end == 0 &&
      (segmenting_ || task_->options.reject || seconds > kLongUtterance)) {
    if (seconds < kIdleSpan) return;
    restart(rows - rows_in(kKeptLeadIn));
    forget_gaps_before(static_cast<double>(first_row_) * row_seconds_);
  } else if (!segmenting_) {
    if (seconds > kLongestUndivided)
      throw Error("the utterance is over 20 minutes long; divide it at pauses (--segment)");
  } else if (pause && pause->speech_end != std::exchange(screened_end_, pause->speech_end) &&
             mute_background(open_.best_so_far())) {
    return;
  } else if (pause && (seconds > long_enough || waited_enough(pause->speech_end))) {
    const int lead_in = std::min((rows - pause->speech_end) / 2, rows_in(kKeptLeadIn));
    conclude(rows, open_.best_so_far(), results);
    restart(rows - lead_in);
  } else if (seconds > 2 * long_enough) {
    cut_short(results);
  }
}

/// The search has found silence since `speech_end`. The frames that it has yet to see count as
/// silence too if their energy is low, which takes the model's look-ahead out of the delay.
bool Segmenter::waited_enough(int speech_end) {
  const Waits& waits = task_->options.waits;
  const int rows = open_.rows();
  const double silent = (rows - speech_end) * row_seconds_;
  const double ahead = 1.0 * observer_->lookahead() / kFramesPerSecond;
  double wait = task_->options.spot ? waits.complete : waits.open;
  if (constrained_ && silent + ahead >= std::min({waits.complete, waits.open, waits.incomplete})) {
    constrained_->catch_up(heard(rows).scores);
    if (const std::optional<Search::Pause>& pause = constrained_->pause()) {
      const Prospect prospect = task_->constraint->network.prospect(pause->junction);
      if (prospect == Prospect::complete) wait = wait_when_complete(speech_end);
      if (prospect == Prospect::incomplete &&
          !constrained_->best_so_far().words(task_->inventory()).empty()) {
        wait = waits.incomplete;
      }
    }
  }
  if (silent + ahead < wait) return false;
  // After speech that is not ours, what comes next tells whether a word in it was meant for us.
  if (!constrained_ && !task_->options.spot && garbage_seconds() >= kTalkSpan)
    wait = std::max(wait, waits.incomplete);
  if (silent + ahead < wait) return false;
  if (silent >= wait) return true;
  const Observations all = heard(rows);
  const float quiet = std::max(kQuietSnr, kQuietShare * all.peak(0, speech_end).snr);
  const auto unseen = all.loudness.subspan(std::min(rows * all.step, count(all.loudness)));
  return count(unseen) >= observer_->lookahead() &&
         std::ranges::all_of(unseen.first(observer_->lookahead()),
                             [&](const Loudness& frame) { return frame.snr < quiet; });
}

double Segmenter::wait_when_complete(int speech_end) {
  if (std::exchange(judged_end_, speech_end) != speech_end) {
    certainty_ =
        judge_.certainty(heard(open_.rows()), open_.best_so_far(), constrained_->best_so_far());
  }
  const Waits& waits = task_->options.waits;
  if (certainty_ == Certainty::sure) return waits.complete;
  return std::max(waits.complete,
                  certainty_ == Certainty::doubtful ? waits.open : waits.incomplete);
}

double Segmenter::garbage_seconds() const {
  int rows = 0;
  for (const Segment& segment : open_.best_so_far().segments)
    rows += segment.label == kGarbage ? segment.last - segment.first : 0;
  return rows * row_seconds_;
}

/// Mutes what find_background() finds, and searches the utterance again without it.
bool Segmenter::mute_background(const Decoding& path) {
  const int rows = open_.rows();
  const std::vector<Segment> background = find_background(path, heard(rows));
  if (background.empty()) return false;
  for (const Segment& segment : background) observer_->mute(segment.first, segment.last);
  restart(0);
  open_.catch_up(heard(rows).scores);
  return true;
}

/// Ends speech that has no pause after its last finished word, or here if that is long ago.
void Segmenter::cut_short(std::vector<Result>& results) {
  Decoding path = open_.best_so_far();
  int rows = path.segments.empty() ? 0 : path.segments.back().last;
  if (2 * rows < open_.rows()) {
    rows = open_.rows();
    path = open_.best_final().value_or(path);
  }
  if (constrained_) constrained_->begin({task_->settings.beam, task_->options.reject});
  conclude(rows, path, results);
  restart(rows);
}

void Segmenter::finish(std::vector<Result>& results) {
  const Observations all = observer_->observations();
  std::optional<Decoding> path = open_.best_final();
  if (path && mute_background(*path)) path = open_.best_final();
  if (!path) path = open_.run(all.scores, {4 * task_->settings.beam, task_->options.reject});
  conclude(all.scores.rows, path.value_or(Decoding()), results);
}

/// What was lost within a wait of some speech may have been part of it.
void Segmenter::forget_gaps_before(double speech_start) {
  while (!gaps_.empty() && gaps_.front() < speech_start - task_->options.waits.open)
    gaps_.pop_front();
}

void Segmenter::conclude(int rows, const Decoding& open, std::vector<Result>& results) {
  const auto in_stream = [&](double& seconds) {
    const double frames =
        (static_cast<double>(first_row_) * row_seconds_ + seconds) * kFramesPerSecond;
    seconds = std::round(frames) / kFramesPerSecond;
  };
  double now = rows * row_seconds_;
  in_stream(now);
  for (Result& result : judge_.judge(heard(rows), open, constrained_ ? &*constrained_ : nullptr)) {
    in_stream(result.start);
    in_stream(result.end);
    for (Word& word : result.words) {
      in_stream(word.start);
      in_stream(word.end);
    }
    forget_gaps_before(result.start);
    if (!gaps_.empty() && gaps_.front() <= now + kKeptLeadIn) reject(result, "audio was lost");
    results.push_back(std::move(result));
  }
}

Result Segmenter::partial() {
  if (constrained_) constrained_->catch_up(heard(open_.rows()).scores);
  Result result;
  const auto time = [&](int row) { return static_cast<double>(first_row_ + row) * row_seconds_; };
  for (const Segment& segment : (constrained_ ? *constrained_ : open_).best_so_far().segments) {
    if (segment.label < 0) continue;
    result.words.push_back(
        {task_->inventory().words[segment.label].text, time(segment.first), time(segment.last), 0});
  }
  if (result.words.empty()) return result;
  result.status = Status::recognized;
  result.start = result.words.front().start;
  result.end = result.words.back().end;
  return result;
}

bool Segmenter::impatient() const {
  const std::optional<Search::Pause>& pause = open_.pause();
  if (!segmenting_ || (pause && pause->speech_end == 0)) return false;
  const double silent = pause ? (open_.rows() - pause->speech_end) * row_seconds_ : 0;
  constexpr double kMargin = 0.3;
  return constrained_ || silent + kMargin >= task_->options.waits.open;
}

}  // namespace bakis
