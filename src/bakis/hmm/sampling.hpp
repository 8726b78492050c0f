#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "bakis/hmm/model/compiled.hpp"
#include "bakis/hmm/recursions/log_number.hpp"
#include "bakis/support/random.hpp"

namespace bakis::hmm {

inline constexpr int kMaxSampleValues = 1 << 26;  ///< Frames x the values in a frame.

struct Sample {
  Sequence observations;
  std::vector<int> states;  ///< The state that emitted each frame.
};

/// Draws sequences from a model, which must outlive it unchanged.
///
/// With `frames`, a sequence is drawn from those of that length which the model accepts, so it ends
/// in a final state if there are any. Without, it runs until a state with no transitions. Throws
/// Error if the model has no such sequence.
class Sampler {
 public:
  Sampler(const Model& model, std::optional<int> frames);

  Sample operator()(Random& random) const;

 private:
  int choose_next(int node, int t, std::vector<double>& weights, Random& random) const;
  void emit(int emission, double* frame, Random& random) const;
  MatrixView<const double> no_evidence() const;

  CompiledModel compiled_;
  std::optional<int> frames_;
  std::vector<double> zeros_;
  Matrix<LogNumber> beta_;  // the chance of a proper ending; empty if that is certain
  std::vector<std::vector<Matrix<double>>> factors_;  // of each full covariance
};

/// One sequence, the same for a seed on every machine but for rounding.
Sample sample(const Model& model, std::optional<int> frames, std::uint64_t seed = 0);

/// [log P(O | source) - log P(O | other)] / T, for a sequence O of T frames drawn from `source`:
/// Rabiner's equation 88 with its sign turned, in nats a frame. Infinite if `other` cannot produce
/// the sequence. Throws Error if the models differ in their symbols or dimensions.
double distance(const Model& source, const Model& other, int frames, std::uint64_t seed = 0);

/// The mean of the distances each way.
double symmetric_distance(const Model& first, const Model& second, int frames,
                          std::uint64_t seed = 0);

}  // namespace bakis::hmm
