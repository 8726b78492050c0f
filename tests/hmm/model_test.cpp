#include <numbers>
#include <numeric>

#include "bakis/hmm/distribution.hpp"
#include "bakis/hmm/hmm.hpp"
#include "brute_force.hpp"

namespace bakis::hmm {
namespace {

std::vector<double> random_distribution(Random& random, int size) {
  std::vector<double> weights(size);
  for (double& weight : weights) weight = random.uniform(0.05, 1);
  normalize(weights);
  return weights;
}

/// Two streams; and by chance null states, ties, durations and final states.
Model random_model(Random& random) {
  const int states = 2 + random.below(2);
  Model model = with_symbols(fully_connected(states), {2, 3}, random.bits());
  model.start = random_distribution(random, states);
  for (std::vector<double>& row : model.transitions) row = random_distribution(random, states);
  for (State& state : model.states) {
    if (random.chance(0.3)) state.duration = random_distribution(random, 1 + random.below(3));
    if (random.chance(0.2)) state.emission = 0;
    if (random.chance(0.2)) state.row = 0;
    state.final = random.chance(0.2);
  }
  if (random.chance(0.3)) {
    model.states[1].emission = kNull;
    model.states[1].duration.clear();
    model.set_transitions(1, {0, 0}, random_distribution(random, 2));
  }
  return model;
}

/// The definition of a semi-Markov model, applied to each way of cutting a sequence into stays.
struct Segmentations {
  struct Way {
    double probability;
    std::vector<int> states;
    std::vector<const double*> factors;  // the model's numbers that it used
  };

  Segmentations(const Model& source, const Sequence& frames) : model(source), observations(frames) {
    for (int s = 0; s < count(model.states); ++s) enter(s, with({1, {}, {}}, model.start[s]));
    for (const Way& way : ways) total += way.probability;
  }

  static Way with(Way way, const double& factor) {
    way.probability *= factor;
    way.factors.push_back(&factor);
    return way;
  }

  void enter(int s, const Way& before) {
    const State& state = model.states[s];
    const int longest = state.emission == kNull ? 0 : std::max(1, count(state.duration));
    for (int d = std::min(1, longest); d <= longest; ++d) {
      Way way = state.duration.empty() ? before : with(before, state.duration[d - 1]);
      int emitted = 0;
      for (int t = count(way.states); emitted < d && t < observations.rows(); ++emitted, ++t) {
        for (int n = 0; n < model.width(); ++n) {
          way = with(
              way, model.discrete.streams[n][state.emission][static_cast<int>(observations[t][n])]);
        }
        way.states.push_back(s);
      }
      const bool may_end = model.has_final_states() ? state.final && emitted == d : emitted > 0;
      if (may_end && count(way.states) == observations.rows()) ways.push_back(way);
      for (int k = 0; emitted == d && k < count(state.next); ++k) {
        enter(state.next[k], with(way, model.transitions[state.row][k]));
      }
    }
  }

  double uses(const double& factor) const {
    double expected = 0;
    for (const Way& way : ways) {
      expected += way.probability / total *
                  static_cast<double>(std::count(way.factors.begin(), way.factors.end(), &factor));
    }
    return expected;
  }

  /// One of the model's distributions after a step of Baum-Welch.
  std::vector<double> reestimated(std::span<const double> old) const {
    std::vector<double> counts;
    for (const double& factor : old) counts.push_back(uses(factor));
    if (std::accumulate(counts.begin(), counts.end(), 0.0) == 0) return {old.begin(), old.end()};
    normalize(counts);
    return counts;
  }

  const Model& model;
  const Sequence& observations;
  std::vector<Way> ways;
  double total = 0;
};

void check_inference(const Model& model, const Sequence& observations, const Segmentations& truth) {
  Matrix<double> gamma(observations.rows(), count(model.states));
  double best = 0;
  double best_as_decoded = 0;
  const Decoding decoding = decode(model, observations);
  for (const Segmentations::Way& way : truth.ways) {
    for (int t = 0; t < gamma.rows(); ++t) gamma[t][way.states[t]] += way.probability / truth.total;
    best = std::max(best, way.probability);
    if (way.states == decoding.states) best_as_decoded = std::max(best_as_decoded, way.probability);
  }
  REQUIRE(close(score(model, observations), std::log(truth.total)));
  REQUIRE(close(decoding.log_probability, std::log(best)));
  REQUIRE(close(std::log(best_as_decoded), std::log(best)));
  REQUIRE(close(predict_proba(model, observations).values(), gamma.values()));

  const Variables variables = forward_backward(model, observations);
  REQUIRE(close(variables.log_likelihood, std::log(truth.total)));
  std::vector<std::vector<double>> taken = model.transitions;
  for (std::vector<double>& row : taken) row.assign(row.size(), 0);
  for (int t = 0; t < variables.xi.rows(); ++t) {
    const double* xi = variables.xi[t];
    for (const State& state : model.states) {
      for (double& total : taken[state.row]) total += *xi++;
    }
  }
  for (int row = 0; row < count(taken); ++row) {
    REQUIRE(close(taken[row][0], truth.uses(model.transitions[row][0])));
  }
}

void check_one_step(const Model& model, const Sequence& observations, const Segmentations& truth) {
  Model fitted = model;
  FitOptions options;
  options.max_passes = 1;
  options.probability_floor = 0;
  fit(fitted, std::span(&observations, 1), options);
  REQUIRE(close(fitted.start, truth.reestimated(model.start)));
  for (int row = 0; row < count(model.transitions); ++row) {
    REQUIRE(close(fitted.transitions[row], truth.reestimated(model.transitions[row])));
  }
  for (int s = 0; s < count(model.states); ++s) {
    REQUIRE(close(fitted.states[s].duration, truth.reestimated(model.states[s].duration)));
    REQUIRE(close(fitted.discrete.streams[1].row(s),
                  truth.reestimated(model.discrete.streams[1].row(s))));
  }
}

}  // namespace

TEST_CASE("ties, nulls, durations and final states agree with their definitions") {
  int checked = 0;
  for (int seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Model model = random_model(random);
    Sequence observations(1 + random.below(4), 2);
    for (double& symbol : observations.values()) symbol = random.below(2);
    const Segmentations truth(model, observations);
    REQUIRE(truth.total > 0);
    check_inference(model, observations, truth);
    check_one_step(model, observations, truth);
    REQUIRE(
        close(score(parse_model(to_json(model), "model"), observations), std::log(truth.total)));
    checked += count(truth.ways);
  }
  CHECK(checked > 10000);
}

TEST_CASE("dense models of every width agree with the sparse recursions") {
  for (const int states : {1, 7, 8, 9, 24, 45}) {
    CAPTURE(states);
    Random random(states);
    Model model = with_symbols(fully_connected(states), {5}, states);
    for (std::vector<double>& row : model.transitions) row = random_distribution(random, states);
    const Sequence observations = sample(model, 301).observations;
    const CompiledModel compiled(model);
    REQUIRE(DenseTrellis::suits(compiled.graph));
    const std::vector<double>& table = compiled.transitions.probabilities;
    Solver solver(compiled);
    const Matrix<double> scores = solver.scores(observations);

    std::vector<double> counts(table.size());
    std::vector<double> sparse_counts(table.size());
    MatrixView<const double> gamma;
    Matrix<double> sparse_gamma;
    CHECK(close(
        solver.posteriors(observations, gamma, counts),
        ForwardBackward().posteriors(compiled.graph, table, scores, sparse_gamma, sparse_counts)));
    CHECK(close(Matrix<double>(gamma).values(), sparse_gamma.values()));
    CHECK(close(counts, sparse_counts));
    CHECK(close(solver.decode(observations).log_probability,
                Viterbi().best_path(compiled.graph, table, scores).log_probability));
  }
}

TEST_CASE("a path thousands of nats behind still wins if it is the only one to finish") {
  Model model = parallel_paths(2, 1);
  model.mixtures = {Mixture::single(std::vector{0.0}, std::vector{1.0}),
                    Mixture::single(std::vector{100.0}, std::vector{1.0})};
  model.states[1].final = true;
  CHECK(close(score(model, sequence({0, 0})),
              std::log(0.5) - 10000 - std::log(2 * std::numbers::pi)));
  CHECK(close(predict_proba(model, sequence({0, 0}))[0][1], 1));
}

TEST_CASE("outputs on transitions are scored as they are written") {
  const Model model =
      parse_model(R"({"symbols": ["x", "y"], "start": {"a": 1}, "final": "b", "states": {
    "a": {"next": [{"to": "a", "probability": 0.5, "emit": {"x": 0.8, "y": 0.2}},
                   {"to": "b", "probability": 0.3, "emit": {"x": 0.4, "y": 0.6}},
                   {"to": "b", "probability": 0.2}]},
    "b": {}}})",
                  "model");
  CHECK(close(score(model, sequence({})), std::log(0.2)));
  CHECK(close(score(model, sequence({0, 1})), std::log(0.5 * 0.8 * (0.3 * 0.6 + 0.5 * 0.2 * 0.2))));
}

TEST_CASE("a million steps lose no precision") {
  constexpr int kSteps = 1'000'000;
  // When every state emits alike, the likelihood is known whatever the transitions.
  for (Model model : {fully_connected(3), left_right(3)}) {
    model.discrete = DiscreteEmissions::uniform(3, {7});
    const Sequence observations(kSteps, 1);
    CHECK(close(score(model, observations), kSteps * std::log(1.0 / 7), 1e-14));
    const Matrix<double> gamma = predict_proba(model, observations);
    CHECK(close(gamma[0][0] + gamma[0][1] + gamma[0][2], 1));
    CHECK(decode(model, observations).states.size() == kSteps);
  }
}

TEST_CASE("a trellis past the limit is refused") {
  Model model = with_symbols(left_right(1), {2});
  model.states[0].duration.assign(20000, 1.0 / 20000);
  CHECK_THROWS_WITH(decode(model, Sequence(20000, 1)),
                    "the sequence is too long for this model: frames x states is over 268 million");
}

TEST_CASE("an impossible sequence has no path and no posteriors") {
  const Model model = as_model({{1, 0}, Matrix<double>(2, 2, 0.5)});
  CHECK(score(model, sequence({1, 0})) == kImpossible);
  CHECK(decode(model, sequence({1, 0})).states.empty());
  CHECK_THROWS_AS(predict_proba(model, sequence({1, 0})), ImpossibleSequence);
  CHECK_THROWS_WITH(score(model, sequence({0, 2})), "frame 2: 2 is not a symbol from 0 to 1");
}

TEST_CASE("samples of a set length have the model's own odds, and end in a final state") {
  Model model = with_symbols(left_right(3), {2});
  model.states[0].duration = {0.3, 0.7};
  model.states[2].final = true;
  const Sampler sampler(model, 3);
  Random random(1);
  std::vector<double> seen(8);
  std::vector<double> expected;
  for (int n = 0; n < 20000; ++n) {
    const Sample drawn = sampler(random);
    REQUIRE(drawn.states.back() == 2);
    const std::span<const double> bits = drawn.observations.values();
    ++seen[static_cast<int>(4 * bits[0] + 2 * bits[1] + bits[2])];
  }
  for (const double first : {0, 1}) {
    for (const double second : {0, 1}) {
      for (const double third : {0, 1})
        expected.push_back(std::exp(score(model, sequence({first, second, third}))));
    }
  }
  normalize(seen);
  normalize(expected);
  CHECK(close(seen, expected, 0.01));
  CHECK_THROWS_WITH(sample(model, 1), "the model has no sequence of 1 frames");
}

TEST_CASE("a Markov chain is estimated, scored and brought to rest") {
  MarkovChain chain{{1, 0}, Matrix<double>(2, 2)};
  std::copy_n(std::vector{0.9, 0.1, 0.4, 0.6}.begin(), 4, chain.a[0]);
  CHECK(close(log_probability(chain, std::vector{0, 1, 1}), std::log(0.06)));
  CHECK(close(stationary_distribution(chain), std::vector{0.8, 0.2}));
  const std::vector<int> visits = sample(as_model(chain), 50000).states;
  CHECK(close(estimate_chain(std::span(&visits, 1), 2).a.values(), chain.a.values(), 0.015));

  // The distance to a fair coin is log 2 less the chain's entropy.
  const auto entropy = [](double p) { return -p * std::log(p) - (1 - p) * std::log(1 - p); };
  const Model coin = as_model({{0.5, 0.5}, Matrix<double>(2, 2, 0.5)});
  CHECK(close(distance(as_model(chain), coin, 50000),
              std::log(2) - 0.8 * entropy(0.1) - 0.2 * entropy(0.4), 0.01));
  CHECK(symmetric_distance(coin, coin, 100) == 0);

  std::copy_n(std::vector{1.0, 0.0, 0.0, 1.0}.begin(), 4, chain.a[0]);
  CHECK_THROWS_WITH(stationary_distribution(chain),
                    "the chain has more than one stationary distribution");
}

}  // namespace bakis::hmm
