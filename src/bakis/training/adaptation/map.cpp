// Maximum a posteriori adaptation: one pass of Baum-Welch, in which the old parameters count as
// much as some frames of the new speech. States with little new speech hardly move.

#include <numeric>

#include "bakis/hmm/emissions/discrete.hpp"
#include "bakis/recognizer/acoustics/quantizer.hpp"
#include "bakis/support/kernels/codewords.hpp"
#include "bakis/training/adaptation/adapters.hpp"
#include "bakis/training/recipes/gaussians.hpp"
#include "bakis/training/variations.hpp"

namespace bakis {
namespace {

/// The takes and their variations, which together weigh as much as the takes alone.
Examples varied_examples(const ModelData& model, const TrainingSet& set,
                         const TrainingOptions& options) {
  Examples examples = make_examples(set, model.inventory, model.features, 0, options);
  const auto takes = static_cast<float>(examples.size());
  add_variations(examples, set, model.features, options);
  for (Example& example : examples) example.weight = takes / static_cast<float>(examples.size());
  return examples;
}

/// Transitions are left alone, since a few takes say too little about them.
template <class Emissions>
void adapt_emissions(Emissions& emissions, const Examples& examples, const ModelData& model,
                     const TrainingOptions& options) {
  options.log.progress("Baum-Welch", 0, 1);
  emissions.update(
      expect(examples, model.inventory, emissions, {false, true, options.threads}).emissions);
}

/// A model's tables of symbols, as baum_welch_pass() wants them.
struct PriorTables {
  using Statistics = hmm::DiscreteStatistics;
  struct Workspace {};

  std::vector<Matrix<float>>& log_tables;

  int columns() const { return log_tables.front().cols(); }
  Statistics statistics() const {
    std::vector<int> sizes;
    for (const Matrix<float>& table : log_tables) sizes.push_back(table.rows());
    return Statistics(hmm::DiscreteEmissions::uniform(columns(), sizes));
  }
  void score(const Example& example, MatrixView<float> scores, Workspace& /*work*/) const {
    kernels::sum_table_rows(log_tables, example.symbols, 1, scores);
  }
  static void accumulate(const Example& example, MatrixView<const float> occupancies,
                         Statistics& statistics, Workspace& /*work*/) {
    statistics.add(example.symbols, occupancies);
  }

  /// b_j(k) = (prior b_j(k) + the frames of k in j) / (prior + the frames in j)
  void update(const Statistics& statistics) {
    constexpr double kPriorFrames = 6;
    for (int stream = 0; stream < count(log_tables); ++stream) {
      const Matrix<double> counts = transposed(statistics.counts[stream].view());
      Matrix<float>& table = log_tables[stream];
      for (int j = 0; j < columns(); ++j) {
        const double log_total = std::log(std::reduce(counts[j], counts[j + 1], kPriorFrames));
        for (int k = 0; k < table.rows(); ++k) {
          const double frames = kPriorFrames * std::exp(table[k][j]) + counts[j][k];
          table[k][j] = static_cast<float>(std::log(frames + 1e-30) - log_total);
        }
      }
    }
  }
};

}  // namespace

void adapt_acoustics(CodebookAcoustics& acoustics, const Model& model, const TrainingSet& set,
                     const TrainingOptions& options) {
  Examples examples = varied_examples(model.data(), set, options);
  const Quantizer quantizer(acoustics);
  Matrix<float> scaled;
  for (Example& example : examples) quantizer.quantize(example.frames, scaled, example.symbols);
  PriorTables tables{acoustics.log_tables};
  adapt_emissions(tables, examples, model.data(), options);
}

void adapt_acoustics(GaussianAcoustics& acoustics, const Model& model, const TrainingSet& set,
                     const TrainingOptions& options) {
  Examples examples = varied_examples(model.data(), set, options);
  for (Example& example : examples) acoustics.embedding.apply(example.frames);
  Gaussians gaussians(acoustics.mixtures);
  gaussians.rule = {.mean_prior_count = 3, .update_weights = false, .update_covariances = false};
  adapt_emissions(gaussians, examples, model.data(), options);
  acoustics.mixtures = gaussians.mixtures();
}

}  // namespace bakis
