#include <numeric>

#include "bakis/hmm/recursions/forward_backward.hpp"
#include "bakis/hmm/transitions.hpp"
#include "bakis/support/random.hpp"
#include "brute_force.hpp"

namespace bakis::hmm {
namespace {

constexpr int kIds = 4;

/// Tied and null states, with tied, fixed and parallel arcs.
Topology random_topology(Random& random) {
  Topology topology;
  for (int n = 1 + random.below(6); n > 0; --n) {
    topology.add_state(random.chance(0.3) ? kNull : random.below(kIds));
  }
  const int states = count(topology.emissions);
  std::vector<int> rank(states);  // null arcs run uphill, so they form no cycle
  std::iota(rank.begin(), rank.end(), 0);
  random.shuffle(rank);
  rank[kStart] = -1;
  rank[kEnd] = states;
  for (int n = 3 * states; n > 0; --n) {
    const int from = random.below(states);
    const int to = random.below(states);
    const bool null = topology.emissions[from] == kNull && topology.emissions[to] == kNull;
    if (from == kEnd || to == kStart || (null && rank[from] >= rank[to])) continue;
    topology.arcs.push_back({from, to, random.below(kIds + 1) - 1, random.uniform(0.1, 2)});
  }
  return topology;
}

Matrix<double> random_scores(Random& random, int frames, double spread) {
  Matrix<double> scores(frames, kIds);
  for (double& score : scores.values()) {
    score = random.chance(0.05) ? kImpossible : spread * random.normal();
  }
  return scores;
}

/// Words in a row with optional silence, and frames that favour one path through them.
struct Utterance {
  Utterance(int words, double contrast) {
    constexpr int kStates = 10;
    constexpr int kVocabulary = 12;
    const std::vector<double> jumps{6, 3, 1};
    std::vector<LeftRight> models(kVocabulary);
    for (int w = 0; w < kVocabulary; ++w) {
      models[w] = add_left_right(transitions, kStates, w * kStates, jumps);
    }
    Random random(5);
    Topology topology;
    scores.reshape(0, kVocabulary * kStates);
    int at = kStart;
    for (int w = 0; w < words; ++w) {
      const LeftRight& word = models[1 + random.below(kVocabulary - 1)];
      const int pause = topology.add_state();
      place(topology, word, at, pause);
      at = topology.add_state();
      place(topology, models[0], pause, at, 0.5);
      topology.add_fixed_arc(pause, at, 0.5);
      for (int t = 0; t < 3 * kStates; ++t) {
        const std::span<float> row = scores.grow(1).row(0);
        for (float& score : row) score = static_cast<float>(-contrast * (1 + random.uniform()));
        row[word.first_emission + t / 3] = 0;
      }
    }
    topology.add_fixed_arc(at, kEnd);
    graph = Graph(topology);
  }

  Transitions transitions;
  Graph graph;
  Matrix<float> scores;
};

}  // namespace

TEST_CASE("the recursions agree with enumeration, however far apart the scores are") {
  ForwardBackward forward_backward;
  Viterbi viterbi;
  int possible = 0;
  for (int seed = 0; seed < 3000; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Graph graph(random_topology(random));
    const std::vector<double> table{random.uniform(), random.uniform(), seed % 2 * 0.5,
                                    seed % 5 == 0 ? 1e-200 : 0.3};
    const Matrix<double> scores = random_scores(random, random.below(6), seed % 3 * 400 + 1);
    const Enumeration truth(graph.topology(), table, scores);
    possible += truth.log_likelihood > kImpossible ? 1 : 0;

    Matrix<double> gamma;
    std::vector<double> counts(kIds);
    REQUIRE(close(forward_backward.likelihood(graph, table, scores), truth.log_likelihood));
    REQUIRE(close(forward_backward.posteriors(graph, table, scores, gamma, counts),
                  truth.log_likelihood));
    REQUIRE(close(gamma.values(), truth.occupancies.values()));
    REQUIRE(close(counts, truth.counts));

    const Path path = viterbi.best_path(graph, table, scores);
    REQUIRE(close(path.log_probability, truth.best.log_probability));
    if (path.arcs.empty()) continue;
    double replayed = 0;
    for (const int arc : path.arcs) replayed += std::log(graph.arcs()[arc].probability(table));
    for (int t = 0; t < scores.rows(); ++t) {
      replayed += scores[t][graph.topology().emissions[path.states[t]]];
    }
    REQUIRE(close(replayed, path.log_probability));

    // A beam may lose the best path, but never every path, and what it keeps is consistent.
    const Beam narrow{0.5, 2};
    REQUIRE(viterbi.best_path(graph, table, scores, narrow).log_probability > kImpossible);
    const double pruned = forward_backward.posteriors(graph, table, scores, gamma, {}, narrow);
    REQUIRE(pruned <= truth.log_likelihood + 1e-9);
    REQUIRE(
        close(std::accumulate(gamma.values().begin(), gamma.values().end(), 0.0), gamma.rows()));
  }
  CHECK(possible > 800);
}

TEST_CASE("a cycle of null states is an error") {
  Topology topology;
  const int first = topology.add_state();
  const int second = topology.add_state();
  topology.add_fixed_arc(first, second);
  topology.add_fixed_arc(second, first);
  CHECK_THROWS_WITH_AS(Graph{topology}, "null transitions form a cycle", Error);
}

TEST_CASE("a beam changes nothing when one path stands out") {
  const Utterance utterance(12, 20);
  const std::vector<double>& table = utterance.transitions.probabilities;
  Matrix<double> full;
  Matrix<double> pruned;
  ForwardBackward recursion;
  CHECK(close(recursion.posteriors(utterance.graph, table, utterance.scores, pruned, {}, {100}),
              recursion.posteriors(utterance.graph, table, utterance.scores, full)));
  CHECK(close(pruned.values(), full.values()));
  CHECK(Viterbi().best_path(utterance.graph, table, utterance.scores, {100}).arcs ==
        Viterbi().best_path(utterance.graph, table, utterance.scores).arcs);
}

TEST_CASE("a beam makes room for a graph of 16,000 states over 24,000 frames") {
  for (const double contrast : {0.0, 20.0}) {
    const Utterance utterance(800, contrast);
    REQUIRE(static_cast<std::size_t>(utterance.graph.nodes()) * utterance.scores.rows() >
            kMaxCells);
    Matrix<float> gamma;
    CHECK(ForwardBackward().posteriors(utterance.graph, utterance.transitions.probabilities,
                                       utterance.scores, gamma, {}, {200, 100}) > kImpossible);
    CHECK(close(std::accumulate(gamma.values().begin(), gamma.values().end(), 0.0), gamma.rows(),
                1e-6));
  }
}

}  // namespace bakis::hmm
