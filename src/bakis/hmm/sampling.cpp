#include "bakis/hmm/sampling.hpp"

#include <fmt/core.h>

#include "bakis/hmm/distribution.hpp"
#include "bakis/hmm/inference.hpp"
#include "bakis/hmm/recursions/tables.hpp"

namespace bakis::hmm {
namespace {

void check_sample_size(std::int64_t frames, const Model& model) {
  if (frames < 1 || frames * model.width() > kMaxSampleValues) {
    throw Error(
        fmt::format("a sample must have from 1 to {} frames", kMaxSampleValues / model.width()));
  }
}

}  // namespace

Sampler::Sampler(const Model& model, std::optional<int> frames)
    : compiled_(model), frames_(frames), zeros_(model.emissions()) {
  const bool can_stop = std::any_of(model.states.begin(), model.states.end(),
                                    [](const State& state) { return state.next.empty(); });
  if (!frames && !can_stop)
    throw Error("the model never stops by itself, so a sample needs a length");
  if (frames) check_sample_size(*frames, model);
  if (frames && (can_stop || model.has_final_states())) {
    beta_ = beta_table(compiled_.graph, compiled_.transitions.probabilities, no_evidence());
    if (beta_[0][kStart].log == kImpossible) {
      throw Error(fmt::format("the model has no sequence of {} frames", *frames));
    }
  }
  for (const Mixture& mixture : model.mixtures) {
    factors_.emplace_back();
    for (int m = 0; m < mixture.components() && mixture.full(); ++m) {
      factors_.back().push_back(covariance_factor(mixture, m));
    }
  }
}

/// Scores under which every state is as likely as any other to emit each frame.
MatrixView<const double> Sampler::no_evidence() const {
  return {zeros_.data(), frames_.value_or(0), count(zeros_), 0};
}

/// The node after `node` at time t, or kNull if there is none.
int Sampler::choose_next(int node, int t, std::vector<double>& weights, Random& random) const {
  const Graph& graph = compiled_.graph;
  const std::span<const Graph::Link> links = graph.outgoing().of(node);
  weights.clear();
  for (const Graph::Link& link : links) {
    const Arc& arc = graph.arcs()[link.arc];
    double weight = arc.to == kEnd ? 0 : arc.probability(compiled_.transitions.probabilities);
    if (beta_.rows() > 0) {
      weight = static_cast<double>(
          LogNumber(weight) * onward(graph, no_evidence(), beta_, t, arc.to) / beta_[t][arc.from]);
    }
    weights.push_back(weight);
  }
  const bool stuck = std::all_of(weights.begin(), weights.end(), [](double w) { return w == 0; });
  return stuck ? kNull : links[draw(weights, random)].node;
}

/// A Gaussian frame is mu + L z, with z standard normal.
void Sampler::emit(int emission, double* frame, Random& random) const {
  const Model& model = compiled_.model;
  for (const Matrix<double>& b : model.discrete.streams) *frame++ = draw(b.row(emission), random);
  if (model.is_discrete()) return;
  const Mixture& mixture = model.mixtures[emission];
  const int m = draw(mixture.weights, random);
  std::copy_n(mixture.means[m], mixture.dimensions(), frame);
  for (int c = 0; c < mixture.dimensions(); ++c) {
    const double z = random.normal();
    if (mixture.full()) {
      for (int r = c; r < mixture.dimensions(); ++r) frame[r] += factors_[emission][m][r][c] * z;
    } else {
      frame[c] += std::sqrt(mixture.covariances[m][c]) * z;
    }
  }
}

Sample Sampler::operator()(Random& random) const {
  const Graph& graph = compiled_.graph;
  Sample result{Sequence(0, compiled_.model.width()), {}};
  std::vector<double> weights;
  for (int node = 0; count(result.states) != frames_;) {
    node = choose_next(node, count(result.states), weights, random);
    if (node == kNull) break;
    const int emission = graph.topology().emissions[graph.state(node)];
    if (emission == kNull) continue;
    result.states.push_back(compiled_.owners[graph.state(node)]);
    check_sample_size(count(result.states), compiled_.model);
    emit(emission, result.observations.grow(1)[0], random);
  }
  return result;
}

Sample sample(const Model& model, std::optional<int> frames, std::uint64_t seed) {
  Random random(seed);
  return Sampler(model, frames)(random);
}

double distance(const Model& source, const Model& other, int frames, std::uint64_t seed) {
  if (source.is_discrete() != other.is_discrete() ||
      (!source.symbols.empty() && !other.symbols.empty() && source.symbols != other.symbols)) {
    throw Error("the two models do not list the same symbols in the same order");
  }
  const Sequence observations = sample(source, frames, seed).observations;
  return (score(source, observations) - score(other, observations)) / frames;
}

double symmetric_distance(const Model& first, const Model& second, int frames, std::uint64_t seed) {
  return (distance(first, second, frames, seed) + distance(second, first, frames, seed)) / 2;
}

}  // namespace bakis::hmm
