#include "bakis/hmm/model/model.hpp"

#include <fmt/core.h>

#include "bakis/hmm/distribution.hpp"
#include "bakis/hmm/linear_algebra.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/text.hpp"

namespace bakis::hmm {
namespace {

void require(bool condition, std::string_view where, std::string_view cause) {
  if (!condition) throw Error(fmt::format("{}: {}", where, cause));
}

void check_covariance(MatrixView<const double> covariance, std::string_view where) {
  constexpr double kTolerance = 1e-9;
  require(cholesky(covariance).has_value(), where, "the covariance is not positive definite");
  for (int r = 0; r < covariance.rows; ++r) {
    for (int c = 0; c < r; ++c) {
      const double scale = std::sqrt(covariance[r][r] * covariance[c][c]);
      require(std::abs(covariance[r][c] - covariance[c][r]) <= kTolerance * scale, where,
              "the covariance is not symmetric");
    }
  }
}

void check_mixture(const Mixture& mixture, const Mixture& first, const std::string& where) {
  const int size = mixture.dimensions();
  require(
      size == first.dimensions(), where,
      fmt::format("the mean has {} values, but {} in the first state", size, first.dimensions()));
  require(mixture.means.rows() == mixture.components() &&
              mixture.covariances.rows() == mixture.components() &&
              (!mixture.full() || mixture.covariances.cols() == size * size),
          where, "the weights, means and covariances do not match in size");
  require(mixture.full() == first.full(), where,
          "use 'variance' throughout, or 'covariance' throughout");
  check_distribution(mixture.weights, where + ", weight");
  for (const double mean : mixture.means.values()) {
    require(std::abs(mean) <= kMaxMagnitude, where, "a mean is not within 1e100 of zero");
  }
  for (int m = 0; m < mixture.components(); ++m) {
    for (int d = 0; d < size; ++d) {
      const double variance = mixture.covariances[m][mixture.full() ? d * (size + 1) : d];
      require(variance >= 1 / kMaxMagnitude && variance <= 100 * kMaxMagnitude * kMaxMagnitude,
              where, "a variance must be above zero, from 1e-100 to 1e202");
    }
    if (mixture.full()) check_covariance({mixture.covariances[m], size, size, size}, where);
  }
}

void check_emission(const Model& model, int emission, const std::string& where) {
  if (!model.is_discrete()) check_mixture(model.mixtures[emission], model.mixtures[0], where);
  for (const Matrix<double>& b : model.discrete.streams) check_distribution(b.row(emission), where);
}

void check_emission_tables(const Model& model) {
  require(model.emissions() > 0, "emit", "no state emits anything");
  require(!model.is_discrete() || model.mixtures.empty(), "emit",
          "there are both symbols and mixtures");
  require(model.width() >= 1 && model.width() <= kMaxWidth, "emit",
          fmt::format("a frame must have from 1 to {} values", kMaxWidth));
  require(model.symbols.empty() || model.symbols.size() == model.discrete.streams.size(), "symbols",
          "there must be a list for each stream");
  for (int s = 0; s < count(model.discrete.streams); ++s) {
    const Matrix<double>& b = model.discrete.streams[s];
    require(b.rows() == model.emissions(), "emit", "the streams differ in their number of rows");
    require(model.symbols.empty() || count(model.symbols[s]) == b.cols(), "symbols",
            "there must be a name for each symbol");
  }
}

void check_next(const Model& model, const State& state, const std::string& where) {
  require(state.row >= 0 && state.row < count(model.transitions), where, "its row does not exist");
  const std::vector<double>& row = model.transitions[state.row];
  require(row.size() == state.next.size(), where,
          fmt::format("there are {} states for {} probabilities", state.next.size(), row.size()));
  check_distribution(row, where);
  for (const int next : state.next) {
    require(next >= 0 && next < count(model.states), where, "it names a state that does not exist");
  }
}

}  // namespace

Sequence sequence(const std::vector<double>& values) {
  return Sequence({values.data(), count(values), 1, 1});
}

bool Model::has_final_states() const {
  return std::any_of(states.begin(), states.end(), [](const State& state) { return state.final; });
}

std::string Model::symbol_name(int stream, int symbol) const {
  return symbols.empty() ? std::to_string(symbol) : symbols[stream][symbol];
}

void Model::set_transitions(int state, std::vector<int> next, std::vector<double> probabilities) {
  states.at(state).next = std::move(next);
  states[state].row = count(transitions);
  transitions.push_back(std::move(probabilities));
}

Matrix<double> Model::transition_matrix() const {
  Matrix<double> a(count(states), count(states));
  for (int i = 0; i < a.rows(); ++i) {
    for (int k = 0; k < count(states[i].next); ++k)
      a[i][states[i].next[k]] += transitions[states[i].row][k];
  }
  return a;
}

void validate(const Model& model) {
  require(!model.states.empty(), "states", "there are none");
  require(model.start.size() == model.states.size(), "start",
          "there must be a probability for each state");
  check_distribution(model.start, "start");
  check_emission_tables(model);

  std::vector<bool> checked(model.emissions());
  std::size_t size = 0;
  for (const State& state : model.states) {
    const std::string where = "state " + in_quotes(state.name);
    size += std::max<std::size_t>(state.duration.size(), 1);
    require(size <= kMaxStates, "states",
            fmt::format("there are over {}, with durations counted in frames", kMaxStates));
    if (!state.next.empty()) check_next(model, state, where + ", next");
    if (!state.duration.empty()) {
      require(state.emission != kNull, where, "it has a duration but emits nothing");
      check_distribution(state.duration, where + ", duration");
    }
    if (state.emission == kNull) continue;
    require(state.emission >= 0 && state.emission < model.emissions(), where,
            "its emission does not exist");
    if (!checked[state.emission]) check_emission(model, state.emission, where + ", emit");
    checked[state.emission] = true;
  }
  for (int unused = 0; unused < model.emissions(); ++unused) {
    if (!checked[unused]) check_emission(model, unused, fmt::format("emission {}", unused));
  }
}

void validate(const Model& model, const Sequence& observations) {
  if (observations.rows() > 0 && observations.cols() != model.width()) {
    throw Error(fmt::format("a frame has {} values, but the model takes {}", observations.cols(),
                            model.width()));
  }
  const bool discrete = model.is_discrete();
  for (int c = 0; c < std::min(observations.cols(), model.width()); ++c) {
    const double low = discrete ? 0 : -kMaxMagnitude;
    const double high = discrete ? model.discrete.streams[c].cols() - 1 : kMaxMagnitude;
    for (int t = 0; t < observations.rows(); ++t) {
      const double value = observations[t][c];
      if (value >= low && value <= high && (!discrete || value == static_cast<int>(value)))
        continue;
      throw Error(fmt::format("frame {}: {} is not a {} from {} to {}", t + 1, value,
                              discrete ? "symbol" : "number", low, high));
    }
  }
}

}  // namespace bakis::hmm
