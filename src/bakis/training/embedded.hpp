#pragma once

#include <vector>

#include "bakis/hmm/recursions/forward_backward.hpp"
#include "bakis/recognizer/model/transcript.hpp"
#include "bakis/support/parallel.hpp"
#include "bakis/training/training_set.hpp"

// Embedded Baum-Welch: each take is scored against the HMM of its whole transcript, and every word
// learns from the frames that the posteriors give it. No time marks are needed.

namespace bakis {

/// A transcribed take, or an altered copy of one, as a recipe sees it.
struct Example {
  const Take* take = nullptr;
  Matrix<float> frames;
  Matrix<int> symbols;  ///< for discrete models
  std::vector<bool> loud;
  hmm::Graph graph;
  float weight = 1;
};

using Examples = std::vector<Example>;

/// Only a window of a long transcript's states is worked on; see hmm::Beam.
hmm::Beam training_beam(const hmm::Graph& graph);

/// A left-right model for every spoken word, with a state for about every `frames_per_state` of
/// the word's length, which is estimated from the takes' loud frames.
Inventory size_whole_words(const TrainingSet& set, double frames_per_state, int shortest_garbage);

/// The take's words as indices, with kGarbage for those that the inventory lacks.
std::vector<int> word_indices(const Take& take, const Inventory& inventory);

/// An example for each transcribed take, followed by `copies` of it at other speeds and in other
/// surroundings. A take too short for its words is named and skipped; if a word has none left,
/// throws Error.
Examples make_examples(const TrainingSet& set, const Inventory& inventory,
                       const FeatureOptions& features, int copies, const TrainingOptions& options);

/// The flat start: scores in which all words' states are alike, and differ from silence only by
/// liking loud frames better.
void flat_scores(const Example& example, MatrixView<float> scores);

/// Tips the frames that are far from any loud one toward silence. Left to themselves, the first and
/// last states of words would learn the noise of the rooms that those words were recorded in.
void favour_silence(const Example& example, MatrixView<float> scores);

struct PassOptions {
  bool flat = false;      ///< uses flat_scores() in place of the model's
  bool held_out = false;  ///< includes the held-out takes
  int threads = 0;
  int trusted_frames = 0;  ///< if not 0, a long take's later frames count for less and less
};

/// A take with more frames than this cannot be aligned from a flat start in a few passes.
inline constexpr int kLongTakeFrames = 3000;

template <class Emissions>
struct Expectations {
  typename Emissions::Statistics emissions;
  hmm::TransitionStatistics transitions;
  double log_likelihood = 0;
  double frames = 0;
};

/// The expectation step for `inventory`'s transitions and for `emissions`, which has:
///
///     Statistics statistics()     // empty ones, which add with +=
///     int columns()
///     void score(example, scores, Workspace&)
///     void accumulate(example, occupancies, Statistics&, Workspace&)
///     void update(Statistics)
template <class Emissions>
Expectations<Emissions> expect(const Examples& examples, const Inventory& inventory,
                               const Emissions& emissions, const PassOptions& pass) {
  // Examples are dealt to a fixed number of shards, whose statistics are added in order, so the
  // number of threads makes no difference to the result.
  constexpr int kShards = 8;
  std::vector<std::optional<Expectations<Emissions>>> shards(kShards);
  parallel_for(kShards, pass.threads, [&](int index, int) {
    auto& shard = shards[index].emplace(Expectations<Emissions>{
        emissions.statistics(), hmm::TransitionStatistics(inventory.transitions)});
    typename Emissions::Workspace work;
    hmm::ForwardBackward recursions;
    Matrix<float> scores;
    Matrix<float> occupancies;
    for (int n = index; n < count(examples); n += kShards) {
      const Example& example = examples[n];
      if (example.take->held_out && !pass.held_out) continue;
      const hmm::Graph& graph = example.graph;
      scores.reshape(example.frames.rows(), emissions.columns());
      pass.flat ? flat_scores(example, scores) : emissions.score(example, scores, work);
      favour_silence(example, scores);
      const double log_likelihood =
          recursions.posteriors(graph, inventory.transitions.probabilities, scores, occupancies,
                                shard.transitions.counts, training_beam(graph));
      if (!std::isfinite(log_likelihood)) continue;
      const bool fading = pass.trusted_frames > 0 && scores.rows() > kLongTakeFrames;
      for (int t = 0; t < occupancies.rows(); ++t) {
        const double trust = fading && t > pass.trusted_frames ? 1.0 * pass.trusted_frames / t : 1;
        const float weight = example.weight * static_cast<float>(trust * trust);
        for (const int id : graph.emissions()) occupancies[t][id] *= weight;
      }
      emissions.accumulate(example, occupancies, shard.emissions, work);
      shard.log_likelihood += log_likelihood;
      shard.frames += scores.rows();
    }
  });
  Expectations<Emissions>& total = *shards.front();
  for (int index = 1; index < kShards; ++index) {
    total.emissions += shards[index]->emissions;
    total.transitions += shards[index]->transitions;
    total.log_likelihood += shards[index]->log_likelihood;
    total.frames += shards[index]->frames;
  }
  return std::move(total);
}

/// One pass of Baum-Welch. Returns the log likelihood a frame before the update.
///
/// With flat scores, only the first words of a long take land near their places. So if there is
/// one, the flat pass learns from those, and further passes trust twice as much of it each time.
template <class Emissions>
double baum_welch_pass(const Examples& examples, Inventory& inventory, Emissions& emissions,
                       PassOptions pass) {
  constexpr double kTransitionFloor = 1e-3;
  int longest = 0;
  for (const Example& example : examples) longest = std::max(longest, example.frames.rows());
  if (pass.flat && longest > kLongTakeFrames) {
    for (pass.trusted_frames = 300; pass.trusted_frames < longest / 2; pass.trusted_frames *= 2) {
      Expectations<Emissions> start = expect(examples, inventory, emissions, pass);
      emissions.update(start.emissions);
      pass.flat = false;
    }
  }
  Expectations<Emissions> total = expect(examples, inventory, emissions, pass);
  if (!pass.flat) hmm::update(inventory.transitions, total.transitions, kTransitionFloor);
  emissions.update(total.emissions);
  return total.log_likelihood / total.frames;
}

}  // namespace bakis
