#pragma once

#include <cstdint>
#include <deque>

#include "bakis/recognizer/decision/judge.hpp"

namespace bakis {

/// Searches a stream's scores as they come, and divides it into utterances. Every decision is made
/// at a row from what that row may know, so it does not depend on when the samples arrived.
class Segmenter {
 public:
  /// The observer must outlive it, and is told to forget what has been decided.
  Segmenter(std::shared_ptr<const Task> task, Observer& observer);

  const std::shared_ptr<const Task>& task() const { return task_; }
  /// Goes on with another task for the same model, from the start of the utterance under way.
  void set_task(std::shared_ptr<const Task> task);

  void reset();
  /// Takes the observer's new rows, and appends the utterances that end in them.
  void advance(std::vector<Result>& results);
  /// Ends the utterance under way.
  void finish(std::vector<Result>& results);

  Result partial();
  /// Whether an utterance could end soon, so that samples should not be held back.
  bool impatient() const;
  void mark_gap(double seconds) { gaps_.push_back(seconds); }

 private:
  int rows_in(double seconds) const {
    return static_cast<int>(std::lround(seconds / row_seconds_));
  }
  Observations heard(int rows) const;
  void consider_ending(std::vector<Result>& results);
  bool waited_enough(int speech_end);
  double wait_when_complete(int speech_end);
  bool mute_background(const Decoding& path);
  void forget_gaps_before(double speech_start);
  double garbage_seconds() const;
  void cut_short(std::vector<Result>& results);
  void conclude(int rows, const Decoding& open, std::vector<Result>& results);
  void restart(int forgotten_rows);

  std::shared_ptr<const Task> task_;
  Observer* observer_;
  bool segmenting_;
  double row_seconds_;
  Judge judge_;
  Search open_;
  std::optional<Search> constrained_;  // run only when its opinion is needed
  std::int64_t first_row_ = 0;
  int screened_end_ = 0;  // where the speech ended when it was last screened for background
  int judged_end_ = 0;    // and when its certainty was last judged
  Certainty certainty_ = Certainty::sure;
  std::deque<double> gaps_;
};

}  // namespace bakis
