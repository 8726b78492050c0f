#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "bakis/hmm/model/model.hpp"

namespace bakis::hmm {

enum class Training { baum_welch, viterbi };

struct FitOptions {
  Training method = Training::baum_welch;
  int max_passes = 100;
  /// Fitting has converged when a pass gains less than this in log likelihood a frame.
  double tolerance = 1e-6;
  /// The least value of every probability that is not zero already.
  double probability_floor = 1e-10;
  /// By default, a millionth of the data's variance in its narrowest dimension that varies.
  std::optional<double> variance_floor;
  /// Mixtures with fewer components double by splitting, and are fitted again, until they have
  /// this many. `max_passes` holds for each size.
  int components = 1;
  /// 0 uses every core. The model does not depend on it.
  int threads = 1;
  /// Called after each pass, numbered from 1.
  std::function<void(int pass, double log_likelihood)> on_pass;
};

enum class Stop { converged, pass_limit };

struct FitReport {
  /// Of the model as each pass found it. Under Viterbi training, along the best paths.
  std::vector<double> log_likelihoods;
  Stop stop = Stop::pass_limit;
  /// The sequences that were left out because the model cannot produce them.
  std::vector<int> impossible;
};

/// Rabiner's problem 3: re-estimates every probability and emission of `model` from independent
/// sequences. Throws Error, and leaves the model as it was, if an input is malformed or no sequence
/// is possible.
FitReport fit(Model& model, std::span<const Sequence> sequences, const FitOptions& options = {});

}  // namespace bakis::hmm
