#include "bakis/hmm/distribution.hpp"
#include "bakis/hmm/emissions/diagonal_scorer.hpp"
#include "bakis/hmm/hmm.hpp"
#include "brute_force.hpp"

namespace bakis::hmm {
namespace {

Model example(const std::string& name) {
  return read_model(BAKIS_SOURCE_DIR "/docs/examples/" + name + ".json");
}

std::vector<Sequence> draws(const Model& model, int sequences, std::optional<int> frames) {
  const Sampler sampler(model, frames);
  Random random(7);
  std::vector<Sequence> result(sequences);
  for (Sequence& observations : result) observations = sampler(random).observations;
  return result;
}

bool never_falls(const FitReport& report) {
  return std::is_sorted(report.log_likelihoods.begin(), report.log_likelihoods.end(),
                        [](double later, double earlier) { return later < earlier - 1e-7; });
}

Mixtures random_mixtures(Random& random, int emissions, int dimensions) {
  Mixtures mixtures;
  for (int j = 0; j < emissions; ++j) {
    Mixture mixture = Mixture::single(std::vector(dimensions, 0.0), std::vector(dimensions, 1.0));
    split(mixture, 1 + random.below(18));
    for (double& mean : mixture.means.values()) mean = 50 + random.normal();
    for (double& variance : mixture.covariances.values()) variance = random.uniform(0.5, 2);
    mixtures.push_back(mixture);
  }
  return mixtures;
}

}  // namespace

TEST_CASE("Baum-Welch recovers the urns, whatever the threads and the order") {
  const Model truth = example("urns");
  std::vector<Sequence> data = draws(truth, 40, 500);
  Model model = example("guess");
  const FitReport report = fit(model, data);
  CHECK(report.stop == Stop::converged);
  CHECK(never_falls(report));
  CHECK(close(model.transition_matrix().values(), truth.transition_matrix().values(), 0.03));
  CHECK(close(model.discrete.streams[0].values(), truth.discrete.streams[0].values(), 0.03));

  Model threaded = example("guess");
  FitOptions options;
  options.threads = 3;
  fit(threaded, data, options);
  CHECK(to_json(threaded) == to_json(model));
  Model reversed = example("guess");
  std::reverse(data.begin(), data.end());
  fit(reversed, data);
  CHECK(close(reversed.discrete.streams[0].values(), model.discrete.streams[0].values()));

  options.max_passes = 2;
  model = example("guess");
  CHECK(fit(model, data, options).stop == Stop::pass_limit);
}

TEST_CASE("both methods recover durations, ties and mixtures grown by splitting") {
  const Model truth = example("machine");
  const std::vector<Sequence> data = draws(truth, 400, std::nullopt);
  for (const Training method : {Training::baum_welch, Training::viterbi}) {
    Model model = with_gaussians(truth, data);
    model.mixtures[0].means[0][0] = 40;
    model.mixtures[1].means[0][0] = 55;
    model.mixtures[0].covariances = model.mixtures[1].covariances =
        overall_gaussian(data).covariances;
    model.states[0].duration.assign(4, 0.25);
    model.transitions[1] = {0.5, 0.5};
    FitOptions options;
    options.method = method;
    CHECK(never_falls(fit(model, data, options)));
    options.components = 2;
    fit(model, data, options);
    CHECK(close(model.states[0].duration, truth.states[0].duration, 0.05));
    CHECK(close(model.transitions[1], truth.transitions[1], 0.02));
    CHECK(close(model.mixtures[1].weights, truth.mixtures[1].weights, 0.02));
    CHECK(close(model.mixtures[1].means.values(), truth.mixtures[1].means.values(), 0.03));
    CHECK(
        close(model.mixtures[1].covariances.values(), truth.mixtures[1].covariances.values(), 0.1));
  }
}

TEST_CASE("full covariances are recovered from the data alone, at any scale") {
  for (const double unit : {1.0, 1e-6}) {
    for (Model truth : {fully_connected(3), left_right(3, 1)}) {
      const Model shape = truth;
      for (const double place : {0.0, 6.0, 12.0}) {
        const double square = unit * unit;
        truth.mixtures.push_back(
            Mixture::single(std::vector{place * unit, -place * unit},
                            std::vector{square, 0.8 * square, 0.8 * square, 2 * square}));
      }
      const std::vector<Sequence> data = draws(truth, 500, 10);
      Model model = with_gaussians(shape, data, Covariance::full);
      CHECK(never_falls(fit(model, data)));
      CHECK(std::abs(distance(truth, model, 20000)) < 0.01);
    }
  }
}

TEST_CASE("an unvisited state, an unseen symbol and a one-frame sequence leave a sound model") {
  Model model = with_symbols(left_right(5, 1), {4});
  std::copy_n(std::vector{0.5, 0.0, 0.25, 0.25}.begin(), 4, model.discrete.streams[0][0]);
  const Model before = model;
  const std::vector<Sequence> data{sequence({0}), sequence({1, 0}), sequence({2, 1, 0})};
  CHECK(fit(model, data).impossible == std::vector{1});
  CHECK_NOTHROW(validate(model));
  CHECK(model.start == before.start);
  CHECK(model.discrete.streams[0][0][1] == 0);
  CHECK(model.discrete.streams[0][0][3] == FitOptions().probability_floor);
  CHECK(close(model.discrete.streams[0].row(4), before.discrete.streams[0].row(4), 0));
  CHECK(model.transitions[3] == before.transitions[3]);
  CHECK_THROWS_WITH(fit(model, std::span(&data[1], 1)),
                    "every sequence is impossible under the model");
}

TEST_CASE("a constant feature and a repeated one leave a sound model") {
  std::vector<Sequence> data{Sequence(50, 3), Sequence(1, 3)};
  Random random(3);
  for (int t = 0; t < 50; ++t) data[0][t][0] = data[0][t][1] = random.normal();
  for (const Covariance covariance : {Covariance::diagonal, Covariance::full}) {
    Model model = with_gaussians(fully_connected(3), data, covariance);
    FitOptions options;
    options.components = 3;
    fit(model, data, options);
    CHECK(std::isfinite(score(model, data)));
    CHECK(model.mixtures[2].components() == 3);
  }
}

TEST_CASE("a floor is met exactly, and the rest keep their proportions") {
  std::vector<double> row{0.25, 0.25, 0, 0.25, 0.25};
  reestimate(row, std::vector{0.0, 10.5, 5.0, 29.5, 60.0}, 0.1);
  CHECK(close(row, std::vector{0.1, 0.1, 0.0, 0.8 * 29.5 / 89.5, 0.8 * 60 / 89.5}));
}

TEST_CASE("priors pull means to their old values and variances to the pooled one") {
  Mixtures model(2, Mixture::single(std::vector{0.0}, std::vector{1.0}));
  Matrix<double> occupancies(4, 2);
  occupancies[0][0] = occupancies[1][0] = occupancies[2][1] = occupancies[3][1] = 1;
  MixtureStatistics statistics(model);
  MixtureScorer(model).accumulate(sequence({1, 3, -3, 3}), occupancies, statistics);
  MixtureUpdate options;
  options.mean_prior_count = options.variance_prior_count = 2;
  update(model, statistics, options);
  CHECK(close(model[0].means[0][0], 1));
  CHECK(close(model[1].covariances[0][0], (9 + 5) / 2.0));
}

TEST_CASE("single precision agrees with double, however the frames are cut") {
  constexpr int kFrames = 530;
  constexpr int kEmissions = 21;
  Random random(2);
  const Mixtures model = random_mixtures(random, kEmissions, 13);
  Matrix<float> frames(kFrames, 13);
  Matrix<float> gamma(kFrames, kEmissions);
  for (float& value : frames.values()) value = static_cast<float>(50 + 2 * random.normal());
  for (float& value : gamma.values()) value = random.chance(0.2) ? 0.5F : 0;
  const auto widen = [](const Matrix<float>& values) {
    Matrix<double> wide(values.rows(), values.cols());
    std::copy(values.values().begin(), values.values().end(), wide[0]);
    return wide;
  };

  const DiagonalScorer scorer(model);
  DiagonalScorer::Workspace work;
  Matrix<float> scores(kFrames, scorer.columns());
  Matrix<float> one(1, scorer.columns());
  Matrix<double> exact(kFrames, kEmissions);
  scorer.score(frames, scores, work);
  MixtureScorer(model).score(widen(frames), exact);
  const Matrix<double> wide_scores = widen(scores);
  const std::vector<int> wanted{3, 17, 20};
  for (int t = 0; t < kFrames; ++t) {
    REQUIRE(close(wide_scores.row(t).first(kEmissions), exact.row(t), 1e-5));
    scorer.score(frames.view().slice(t, 1), wanted, one, work);
    for (const int j : wanted) REQUIRE(one[0][j] == scores[t][j]);
  }

  MixtureStatistics fast(model);
  MixtureStatistics slow(model);
  scorer.accumulate(frames, gamma, wanted, fast, work);
  MixtureScorer(model).accumulate(widen(frames), widen(gamma), slow);
  for (const int j : wanted) {
    CHECK(close(fast.moments[j].counts, slow.moments[j].counts, 1e-3));
    CHECK(close(fast.moments[j].first.values(), slow.moments[j].first.values(), 1e-3));
    CHECK(close(fast.moments[j].second.values(), slow.moments[j].second.values(), 1e-3));
  }
}

}  // namespace bakis::hmm
