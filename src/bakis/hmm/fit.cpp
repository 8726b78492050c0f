#include "bakis/hmm/fit.hpp"

#include <fmt/core.h>

#include "bakis/hmm/model/shapes.hpp"
#include "bakis/hmm/model/solver.hpp"
#include "bakis/support/parallel.hpp"

namespace bakis::hmm {
namespace {

void check_fit_inputs(const Model& model, std::span<const Sequence> sequences,
                      const FitOptions& options) {
  constexpr int kMaxComponents = 4096;
  validate(model);
  if (sequences.empty()) throw Error("there are no sequences to fit");
  if (options.max_passes < 1) throw Error("fitting takes at least one pass");
  if (!(options.probability_floor >= 0) || !(options.variance_floor.value_or(1) > 0)) {
    throw Error("the variance floor must be above zero, and the probability floor at least zero");
  }
  if (options.components > (model.is_discrete() ? 1 : kMaxComponents)) {
    throw Error(
        fmt::format("only Gaussian mixtures have components, and at most {}", kMaxComponents));
  }
  for (int n = 0; n < count(sequences); ++n) {
    try {
      validate(model, sequences[n]);
    } catch (const Error& error) {
      throw Error(fmt::format("sequence {}: {}", n + 1, error.what()));
    }
  }
}

double default_variance_floor(std::span<const Sequence> sequences) {
  constexpr double kShare = 1e-6;
  const Mixture overall = overall_gaussian(sequences);
  std::optional<double> least;
  for (const double variance : overall.covariances.values()) {
    if (variance > 0) least = std::min(variance, least.value_or(variance));
  }
  return kShare * least.value_or(1);
}

/// The expectation step. Sequences are dealt into a fixed number of shares, whose statistics are
/// added in order, so rounding does not depend on the threads.
Statistics expect(const CompiledModel& compiled, std::span<const Sequence> sequences,
                  const FitOptions& options, std::vector<double>& log_likelihoods) {
  constexpr int kShares = 16;
  std::vector<Statistics> shares(std::min(kShares, count(sequences)), Statistics(compiled));
  std::vector<std::optional<Solver>> solvers(thread_count(options.threads));
  parallel_for(count(shares), options.threads, [&](int share, int worker) {
    std::optional<Solver>& kept = solvers[worker];
    Solver& solver = kept ? *kept : kept.emplace(compiled);
    for (int n = share; n < count(sequences); n += kShares) {
      log_likelihoods[n] = options.method == Training::viterbi
                               ? solver.accumulate_best_path(sequences[n], shares[share])
                               : solver.accumulate(sequences[n], shares[share]);
    }
  });
  for (int share = 1; share < count(shares); ++share) shares[0] += shares[share];
  return std::move(shares[0]);
}

/// Passes of expectation and maximisation with the mixtures at one size.
void iterate(Model& model, std::span<const Sequence> sequences, const FitOptions& options,
             const MixtureUpdate& mixture_update, FitReport& report) {
  std::vector<double> log_likelihoods(sequences.size());
  double previous = kImpossible;
  report.stop = Stop::pass_limit;
  for (int pass = 0; pass < options.max_passes && report.stop != Stop::converged; ++pass) {
    CompiledModel compiled(model);
    const Statistics statistics = expect(compiled, sequences, options, log_likelihoods);
    double total = 0;
    double frames = 0;
    report.impossible.clear();
    for (int n = 0; n < count(sequences); ++n) {
      if (log_likelihoods[n] == kImpossible) {
        report.impossible.push_back(n);
      } else {
        total += log_likelihoods[n];
        frames += sequences[n].rows();
      }
    }
    if (report.impossible.size() == sequences.size())
      throw Error("every sequence is impossible under the model");

    update(compiled.transitions, statistics.transitions, options.probability_floor);
    store(compiled.transitions, model);
    update(model.discrete, statistics.discrete, options.probability_floor);
    update(model.mixtures, statistics.mixtures, mixture_update);

    report.log_likelihoods.push_back(total);
    if (options.on_pass) options.on_pass(count(report.log_likelihoods), total);
    if (std::abs(total - previous) <= options.tolerance * frames) report.stop = Stop::converged;
    previous = total;
  }
}

/// Doubles the mixtures that have under `components`. Returns whether there were any.
bool grow(Mixtures& mixtures, int components) {
  constexpr double kOffset = 0.5;  // halves that start closer part so slowly as to seem converged
  bool grew = false;
  for (Mixture& mixture : mixtures) {
    grew = grew || mixture.components() < components;
    split(mixture, std::min(2 * mixture.components(), components), kOffset);
  }
  return grew;
}

}  // namespace

FitReport fit(Model& model, std::span<const Sequence> sequences, const FitOptions& options) {
  check_fit_inputs(model, sequences, options);
  MixtureUpdate mixture_update;
  mixture_update.weight_floor = options.probability_floor;
  if (!model.is_discrete()) {
    const double floor =
        options.variance_floor ? *options.variance_floor : default_variance_floor(sequences);
    mixture_update.variance_floor = std::max(floor, 2 / kMaxMagnitude);
  }

  Model trained = model;
  FitReport report;
  do {
    iterate(trained, sequences, options, mixture_update, report);
  } while (grow(trained.mixtures, options.components));
  model = std::move(trained);
  return report;
}

}  // namespace bakis::hmm
