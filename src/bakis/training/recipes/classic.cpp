// The classic recipe: a discrete HMM for each word, over four codebooks: of LPC cepstra, of their
// deltas, of their accelerations, and of the energies.

#include <numeric>

#include "bakis/hmm/emissions/discrete.hpp"
#include "bakis/recognizer/acoustics/quantizer.hpp"
#include "bakis/support/kernels/product.hpp"
#include "bakis/training/embedded.hpp"
#include "bakis/training/phones/tying.hpp"
#include "bakis/training/recipes/learner.hpp"

namespace bakis {
namespace {

/// Evenly spread frames, with few from long silences, which would take most of the codewords.
Matrix<float> sample_frames(const Examples& examples, int wanted) {
  double available = 0;
  for (const Example& example : examples)
    available += example.weight * static_cast<double>(std::ranges::count(example.loud, true));
  Matrix<float> sample(0, examples.front().frames.cols());
  double due = 1;
  for (const Example& example : examples) {
    for (int t = 0; t < example.frames.rows(); ++t) {
      due += example.weight * wanted / available * (example.loud[t] ? 1 : 0.15);
      if (due < 1) continue;
      due = std::fmod(due, 1);
      sample.append(example.frames.view().slice(t, 1));
    }
  }
  return sample;
}

/// Divides each energy column by its standard deviation. The lifter has already weighted the
/// `cepstral_columns`, so they go only part of the way.
std::vector<float> distance_scales(const Matrix<float>& frames, int cepstral_columns) {
  FrameSums sums;
  for (int t = 0; t < frames.rows(); ++t) sums.add(frames.row(t));
  const hmm::Mixture spread = sums.gaussian();
  std::vector<float> scales;
  for (int c = 0; c < frames.cols(); ++c) {
    scales.push_back(static_cast<float>(
        std::pow(spread.covariances[0][c], c < cepstral_columns ? -0.15 : -0.5)));
  }
  return scales;
}

/// How a count for one codeword (a column) is shared among the codewords near it. A state then
/// allows for what it has nearly seen, which matters most for new speakers.
Matrix<float> neighbourhoods(const Matrix<float>& codewords) {
  const int size = codewords.rows();
  Matrix<float> shares(size, size);
  std::vector<float> distances(size);
  for (int from = 0; from < size; ++from) {
    for (int to = 0; to < size; ++to) {
      distances[to] =
          std::transform_reduce(codewords[from], codewords[from + 1], codewords[to], 0.0F,
                                std::plus(), [](float a, float b) { return (a - b) * (a - b); });
    }
    std::vector<float> sorted = distances;
    const auto near = sorted.begin() + std::min(4, size - 1);
    std::ranges::nth_element(sorted, near);
    const float reach = 0.2F * *near + 1e-9F;
    for (float& distance : distances) distance = std::exp(-std::min(distance / reach, 30.0F));
    const float total = std::reduce(distances.begin(), distances.end());
    for (int to = 0; to < size; ++to) shares[to][from] = distances[to] / total;
  }
  return shares;
}

/// The discrete emissions, as baum_welch_pass() wants them.
class SymbolTables {
 public:
  using Statistics = hmm::DiscreteStatistics;
  struct Workspace {};

  SymbolTables(int emissions, const std::vector<Matrix<float>>& codewords)
      : model_(uniform(emissions, codewords)), scorer_(model_) {
    for (const Matrix<float>& codebook : codewords)
      neighbourhoods_.push_back(neighbourhoods(codebook));
  }

  int columns() const { return model_.streams.front().rows(); }
  Statistics statistics() const { return Statistics(model_); }
  void score(const Example& example, MatrixView<float> scores, Workspace& /*work*/) const {
    scorer_.score(example.symbols, scores);
  }
  static void accumulate(const Example& example, MatrixView<const float> occupancies,
                         Statistics& statistics, Workspace& /*work*/) {
    statistics.add(example.symbols, occupancies);
  }

  void update(Statistics& statistics) {
    smooth(statistics);
    hmm::update(model_, statistics, 0.01 / model_.streams.front().cols());
    scorer_ = hmm::DiscreteScorer<float>(model_);
  }

  std::vector<Matrix<float>> log_tables() const {
    std::vector<Matrix<float>> tables;
    for (const Matrix<double>& stream : model_.streams) {
      Matrix<float>& table = tables.emplace_back(stream.cols(), stream.rows());
      std::ranges::transform(transposed(stream.view()).values(), table.values().begin(),
                             [](double p) { return static_cast<float>(std::log(p)); });
    }
    return tables;
  }

 private:
  void smooth(Statistics& statistics) const {
    for (int k = 0; k < count(neighbourhoods_); ++k) {
      const std::span<double> counts = statistics.counts[k].values();
      Matrix<float> raw(statistics.counts[k].rows(), columns());
      std::ranges::copy(counts, raw.values().begin());
      Matrix<float> shared = raw;
      kernels::multiply(neighbourhoods_[k], raw, nullptr, shared);
      std::ranges::copy(shared.values(), counts.begin());
    }
  }

  static hmm::DiscreteEmissions uniform(int emissions,
                                        const std::vector<Matrix<float>>& codewords) {
    std::vector<int> sizes;
    for (const Matrix<float>& codebook : codewords) sizes.push_back(codebook.rows());
    return hmm::DiscreteEmissions::uniform(round_up(emissions), sizes);
  }

  hmm::DiscreteEmissions model_;
  hmm::DiscreteScorer<float> scorer_;
  std::vector<Matrix<float>> neighbourhoods_;
};

FeatureOptions classic_features(int sample_rate) {
  return {.kind = FeatureKind::lpc_cepstra,
          .sample_rate = sample_rate,
          .lpc_order = 9,
          .delta_order = 2,
          .floor_db = 60};
}

/// The models learn from every frame, but the search takes two at a time, which halves its work.
/// This gives the chances of staying, stepping and going further in two frames.
Inventory at_two_frames_a_step(Inventory inventory) {
  std::vector<double>& two = inventory.transitions.probabilities;
  const std::vector<double> one = two;
  for (const Unit& unit : inventory.units) {
    if (&unit == &inventory.units[kGarbageUnit]) continue;  // made at that size
    const hmm::LeftRight shape = unit.shape();
    for (int state = 0; state < shape.states; ++state) {
      const auto a = [&](int from, int jump) { return one[shape.transition(from, jump)]; };
      const double stay = a(state, 0) * a(state, 0);
      const double step =
          state + 1 < shape.states ? a(state, 1) * (a(state, 0) + a(state + 1, 0)) : 1 - stay;
      two[shape.transition(state, 0)] = stay;
      two[shape.transition(state, 1)] = step;
      two[shape.transition(state, 2)] = std::max(1 - stay - step, 0.0);
    }
  }
  return inventory;
}

class ClassicLearner final : public Learner {
 public:
  ClassicLearner(const TrainingSet& set, const TrainingOptions& options)
      : set_(set),
        options_(options),
        features_(classic_features(set.sample_rate)),
        inventory_(size_whole_words(set, 2.7, kShortestGarbageFrames / 2)),
        examples_(make_examples(set, inventory_, features_, set.speakers() >= kManySpeakers ? 2 : 0,
                                options)),
        codebooks_(train_codebooks()),
        tables_(inventory_.emissions(), codebooks_.codewords) {
    const Quantizer quantizer(codebooks_);
    parallel_for(count(examples_), options.threads, [&](int n, int) {
      Matrix<float> scaled;
      quantizer.quantize(examples_[n].frames, scaled, examples_[n].symbols);
    });
  }

  ModelData begin() override { return learn(0, kFirstRoundPasses, false); }
  ModelData complete() override { return learn(kFirstRoundPasses, kPasses, true); }

 private:
  static constexpr int kManySpeakers = 12;
  static constexpr int kFirstRoundPasses = 7;
  static constexpr int kPasses = 9;

  CodebookAcoustics train_codebooks() const {
    constexpr int kFramesPerCodeword = 80;
    constexpr int kEnergyCodewords = 64;  // three dimensions need fewer
    options_.log.progress("codebooks", 0, 1);
    CodebookAcoustics acoustics;
    acoustics.emissions = inventory_.emissions();
    acoustics.step = 2;
    const Matrix<float> sample =
        sample_frames(examples_, kFramesPerCodeword * options_.codebook_size);
    acoustics.scales = distance_scales(sample, features_.cepstra * (features_.delta_order + 1));
    Matrix<float> scaled;
    scale_columns(sample, acoustics.scales, scaled);
    const int cepstra = features_.cepstra;
    const int orders = features_.delta_order + 1;
    acoustics.codewords.resize(orders + 1);
    parallel_for(orders + 1, options_.threads, [&](int k, int) {
      const bool energy = k == orders;
      const int size =
          energy ? std::min(options_.codebook_size, kEnergyCodewords) : options_.codebook_size;
      acoustics.codewords[k] =
          vq::train_codebook(scaled.view().columns(k * cepstra, energy ? orders : cepstra),
                             {.size = size, .seed = options_.seed})
              .codewords();
    });
    return acoustics;
  }

  ModelData learn(int first_pass, int last_pass, bool held_out) {
    for (int pass = first_pass; pass < last_pass; ++pass) {
      baum_welch_pass(examples_, inventory_, tables_, {pass == 0, held_out, options_.threads});
      options_.log.progress("Baum-Welch", pass + 1, kPasses);
    }
    codebooks_.log_tables = tables_.log_tables();
    return {"classic",
            "",
            features_,
            codebooks_,
            at_two_frames_a_step(keep_vocabulary(inventory_, set_)),
            {.beam = 50, .insertion_penalty = 32, .garbage_penalty = 32, .language_weight = 5},
            {}};
  }

  const TrainingSet& set_;
  const TrainingOptions& options_;
  FeatureOptions features_;
  Inventory inventory_;
  Examples examples_;
  CodebookAcoustics codebooks_;
  SymbolTables tables_;
};

}  // namespace

std::unique_ptr<Learner> classic_learner(const TrainingSet& set, const TrainingOptions& options) {
  return std::make_unique<ClassicLearner>(set, options);
}

}  // namespace bakis
