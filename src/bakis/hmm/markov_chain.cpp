#include "bakis/hmm/markov_chain.hpp"

#include <fmt/core.h>

#include "bakis/hmm/distribution.hpp"
#include "bakis/hmm/linear_algebra.hpp"
#include "bakis/hmm/model/shapes.hpp"

namespace bakis::hmm {
namespace {

void check_chain(const MarkovChain& chain) {
  if (chain.a.rows() != count(chain.start) || chain.a.cols() != chain.a.rows()) {
    throw Error("the chain's matrix must have a row and a column for each state");
  }
  check_distribution(chain.start, "start");
  for (int i = 0; i < chain.a.rows(); ++i)
    check_distribution(chain.a.row(i), fmt::format("row {}", i + 1));
}

void check_visits(std::span<const int> visits, int states) {
  for (const int state : visits) {
    if (state < 0 || state >= states)
      throw Error(fmt::format("{} is not a state from 0 to {}", state, states - 1));
  }
}

}  // namespace

MarkovChain estimate_chain(std::span<const std::vector<int>> sequences, int states,
                           double pseudocount) {
  if (states < 1 || !(pseudocount >= 0))
    throw Error("a chain needs a state, and a pseudocount of zero or more");
  MarkovChain counts{std::vector<double>(states, pseudocount), {states, states, pseudocount}};
  for (const std::vector<int>& q : sequences) {
    check_visits(q, states);
    for (int t = 0; t < count(q); ++t) ++(t == 0 ? counts.start[q[t]] : counts.a[q[t - 1]][q[t]]);
  }
  MarkovChain chain{std::vector<double>(states, 1.0 / states), {states, states, 1.0 / states}};
  reestimate(chain.start, counts.start);
  for (int i = 0; i < states; ++i) reestimate(chain.a.row(i), counts.a.row(i));
  return chain;
}

double log_probability(const MarkovChain& chain, std::span<const int> states) {
  check_chain(chain);
  check_visits(states, chain.a.rows());
  long double total = 0;
  for (int t = 0; t < count(states); ++t) {
    total += std::log(t == 0 ? chain.start[states[t]] : chain.a[states[t - 1]][states[t]]);
  }
  return static_cast<double>(total);
}

std::vector<double> stationary_distribution(const MarkovChain& chain) {
  check_chain(chain);
  // (A' - I) p = 0, with one redundant equation replaced by sum p = 1. The diagonal is made from
  // the rest of its row, which is exact for a state that is seldom left.
  const int states = chain.a.rows();
  Matrix<double> equations = transposed(chain.a.view());
  for (int i = 0; i < states; ++i) {
    equations[i][i] = 0;
    for (int j = 0; j < states; ++j) equations[i][i] -= j == i ? 0 : chain.a[i][j];
  }
  std::fill_n(equations[0], states, 1.0);
  std::vector<double> right(states);
  right[0] = 1;
  std::optional<std::vector<double>> p = solve(equations, right);
  if (!p) throw Error("the chain has more than one stationary distribution");
  for (double& probability : *p) probability = std::max(probability, 0.0);
  return std::move(*p);
}

Model as_model(const MarkovChain& chain) {
  check_chain(chain);
  Model model = from_matrix(chain.start, chain.a);
  Matrix<double>& b = model.discrete.streams.emplace_back(chain.a.rows(), chain.a.rows());
  for (int i = 0; i < b.rows(); ++i) b[i][i] = 1;
  return model;
}

}  // namespace bakis::hmm
