#pragma once

#include "bakis/recognizer/decision/confidence.hpp"
#include "bakis/recognizer/decision/task.hpp"

namespace bakis {

enum class Certainty { sure, doubtful, may_lack_a_word };

/// Decides what a finished utterance says: which path to believe, how far, and whether to reject.
class Judge {
 public:
  /// The task must outlive it.
  explicit Judge(const Task& task) : task_(&task), search_(task.loop.network) {}

  /// `open` is the best path through the task's open language, and `constrained` is its search of
  /// the constraint, if it has one. Times are from the first row. Gives no result for silence,
  /// and one for each word when spotting.
  std::vector<Result> judge(const Observations& heard, const Decoding& open, Search* constrained);

  /// Whether a `path` that completes the constraint is likely to be all that the speaker means
  /// to say. It is not if one of its words is really other speech.
  Certainty certainty(const Observations& heard, const Decoding& open, const Decoding& path);

 private:
  std::vector<Evidence> examine(const Decoding& path, const Observations& heard);
  std::optional<Decoding> choose(const Observations& heard, const Decoding& open,
                                 Search* constrained, Result& result) const;
  void credit_constraint(std::vector<Evidence>& evidence,
                         const std::vector<std::string>& words) const;
  bool contradicts(const Decoding& open, const Decoding& path, const Observations& heard);
  std::vector<std::string> best_guess(const Observations& heard, const Decoding* path,
                                      Search* constrained) const;
  std::vector<Result> spot(const Observations& heard, const Decoding& open);
  bool allowed(const std::vector<std::string>& words) const;
  Word describe(const Evidence& evidence, double log_odds) const;

  const Task* task_;
  Search search_;
};

/// Makes a result a rejection, keeping its words as the best guess unless it has one.
void reject(Result& result, std::string reason);

}  // namespace bakis
