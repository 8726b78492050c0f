#include "bakis/hmm/model/shapes.hpp"

#include <fmt/core.h>

#include <limits>

#include "bakis/hmm/distribution.hpp"
#include "bakis/support/error.hpp"

namespace bakis::hmm {
namespace {

Model unconnected(std::int64_t states, std::int64_t arcs_each) {
  constexpr std::int64_t kMaxArcs = std::int64_t{1} << 26U;
  if (states < 1 || states > kMaxStates || states * arcs_each > kMaxArcs) {
    throw Error(fmt::format("a model has from 1 to {} states and at most {} transitions",
                            kMaxStates, kMaxArcs));
  }
  Model model;
  model.start.resize(states);
  model.states.resize(states);
  for (int k = 0; k < states; ++k) {
    model.states[k].name = fmt::format("s{}", k + 1);
    model.states[k].emission = k;
  }
  return model;
}

void connect_evenly(Model& model, int state, int first, int last) {
  std::vector<int> next;
  for (int j = first; j < last; ++j) next.push_back(j);
  model.set_transitions(state, std::move(next),
                        std::vector<double>(last - first, 1.0 / (last - first)));
}

int emission_ids(const Model& shape) {
  int ids = 0;
  for (const State& state : shape.states) ids = std::max(ids, state.emission + 1);
  return ids;
}

bool leads_back(const Model& shape) {
  for (int i = 0; i < count(shape.states); ++i) {
    for (const int j : shape.states[i].next) {
      if (j < i) return true;
    }
  }
  return false;
}

/// Each mean is the best of a few frames drawn in proportion to their squared distance from the
/// means so far (greedy k-means++). Returns the share of the variance that is left around them.
double spread_means(Mixtures& mixtures, std::span<const Sequence> data, Random& random) {
  constexpr int kCandidates = 4;
  const Mixture overall = mixtures[0];
  std::vector<const double*> frames;
  for (const Sequence& observations : data) {
    for (int t = 0; t < observations.rows(); ++t) frames.push_back(observations[t]);
  }
  std::vector<double> nearest(frames.size(), kMaxMagnitude);
  double least = std::numeric_limits<double>::infinity();
  for (Mixture& mixture : mixtures) {
    const std::vector<double> before = nearest;
    std::vector<double> after(frames.size());
    for (int candidate = 0; candidate < kCandidates; ++candidate) {
      const double* mean = frames[draw(before, random)];
      double total = 0;
      for (int t = 0; t < count(frames); ++t) {
        double distance = 0;
        for (int d = 0; d < overall.dimensions(); ++d) {
          distance +=
              (frames[t][d] - mean[d]) * (frames[t][d] - mean[d]) / overall.covariances[0][d];
        }
        total += after[t] = std::min(before[t], distance);
      }
      if (total > least) continue;
      least = total;
      nearest = after;
      std::copy_n(mean, overall.dimensions(), mixture.means[0]);
    }
  }
  constexpr double kLeastShare = 1e-3;
  return std::clamp(least / count(frames) / overall.dimensions(), kLeastShare, 1.0);
}

}  // namespace

Model from_matrix(std::vector<double> start, MatrixView<const double> a) {
  if (a.rows != count(start) || a.cols != a.rows) {
    throw Error("the transition matrix must have a row and a column for each start probability");
  }
  Model model = unconnected(a.rows, 1);
  model.start = std::move(start);
  for (int i = 0; i < a.rows; ++i) {
    model.set_transitions(i, {}, {});
    for (int j = 0; j < a.cols; ++j) {
      if (a[i][j] == 0) continue;
      model.states[i].next.push_back(j);
      model.transitions.back().push_back(a[i][j]);
    }
  }
  return model;
}

Model fully_connected(int states) {
  Model model = unconnected(states, states);
  model.start.assign(states, 1.0 / states);
  for (int i = 0; i < states; ++i) connect_evenly(model, i, 0, states);
  return model;
}

Model left_right(int states, int max_jump) { return parallel_paths(1, states, max_jump); }

Model parallel_paths(int paths, int states_each, int max_jump) {
  if (paths < 1 || max_jump < 1)
    throw Error("the number of paths and the longest jump must be at least 1");
  max_jump = std::min(max_jump, states_each - 1);
  Model model = unconnected(std::int64_t{paths} * states_each, max_jump + 1);
  for (int first = 0; first < count(model.states); first += states_each) {
    model.start[first] = 1.0 / paths;
    const int last = first + states_each;
    for (int i = first; i < last; ++i)
      connect_evenly(model, i, i, std::min(i + max_jump + 1, last));
  }
  return model;
}

Model with_symbols(Model shape, const std::vector<int>& symbols_by_stream, std::uint64_t seed) {
  for (const int symbols : symbols_by_stream) {
    if (symbols < 1) throw Error("a stream must have at least one symbol");
  }
  Random random(seed);
  shape.mixtures.clear();
  shape.discrete = DiscreteEmissions::uniform(emission_ids(shape), symbols_by_stream);
  for (Matrix<double>& b : shape.discrete.streams) {
    for (double& weight : b.values()) weight = random.uniform(0.1, 1);
    for (int j = 0; j < b.rows(); ++j) normalize(b.row(j));
  }
  return shape;
}

Mixture overall_gaussian(std::span<const Sequence> data) {
  std::vector<double> mean;
  std::vector<double> variances;
  double frames = 0;
  for (const Sequence& observations : data) {
    for (int t = 0; t < observations.rows(); ++t) {  // Welford's running sums
      if (++frames == 1) mean = variances = std::vector<double>(observations.cols());
      if (observations.cols() != count(mean))
        throw Error("the sequences differ in the width of their frames");
      for (int d = 0; d < count(mean); ++d) {
        if (!std::isfinite(observations[t][d]))
          throw Error(fmt::format("frame {}: a value is not finite", t + 1));
        const double deviation = observations[t][d] - mean[d];
        mean[d] += deviation / frames;
        variances[d] += deviation * (observations[t][d] - mean[d]);
      }
    }
  }
  if (mean.empty()) throw Error("there are no frames to learn from");
  for (double& variance : variances) variance /= frames;
  return Mixture::single(mean, variances);
}

Model with_gaussians(Model shape, std::span<const Sequence> data, Covariance covariance,
                     std::uint64_t seed) {
  Mixture overall = overall_gaussian(data);
  const int size = overall.dimensions();
  for (double& variance : overall.covariances.values()) variance = variance > 0 ? variance : 1;
  shape.discrete = {};
  shape.symbols.clear();
  shape.mixtures.assign(emission_ids(shape), overall);

  Random random(seed);
  const bool spread = leads_back(shape) && !shape.mixtures.empty();
  const double share = spread ? spread_means(shape.mixtures, data, random) : 1;
  const bool full = covariance == Covariance::full;
  for (Mixture& mixture : shape.mixtures) {
    mixture.covariances = Matrix<double>(1, full ? size * size : size);
    for (int d = 0; d < size; ++d) {
      constexpr double kJitter = 0.05;  // lets parallel paths part ways
      const double variance = share * overall.covariances[0][d];
      mixture.covariances[0][full ? d * (size + 1) : d] = variance;
      mixture.means[0][d] += kJitter * std::sqrt(variance) * random.normal();
    }
  }
  return shape;
}

int emit_on_transition(Model& model, int from, int index, int emission) {
  const int middle = count(model.states);
  const int to = model.states.at(from).next.at(index);
  State state;
  state.name =
      fmt::format("{}.{}>{}", model.states[from].name, index + 1, model.states.at(to).name);
  state.emission = emission;
  model.states[from].next[index] = middle;
  model.states.push_back(std::move(state));
  model.start.push_back(0);
  model.set_transitions(middle, {to}, {1.0});
  return middle;
}

}  // namespace bakis::hmm
