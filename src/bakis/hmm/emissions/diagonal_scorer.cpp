#include "bakis/hmm/emissions/diagonal_scorer.hpp"

#include <cmath>
#include <numbers>

#include "bakis/support/error.hpp"
#include "bakis/support/kernels/exponentials.hpp"
#include "bakis/support/kernels/product.hpp"

namespace bakis::hmm {
namespace {

constexpr float kAbsentComponent = -1e30F;

/// Coefficients under which every column scores kAbsentComponent.
Matrix<float> absent_components(int dimensions, int columns) {
  Matrix<float> coefficients(2 * dimensions + 1, columns);
  std::fill_n(coefficients[2 * dimensions], columns, kAbsentComponent);
  return coefficients;
}

/// log c N(x) = sum_d [x mu / v - x^2 / 2v] + log c - sum_d [mu^2 / v + log 2 pi v] / 2
Matrix<float> linear_form(const Mixture& mixture, const Matrix<double>& means) {
  const int dimensions = mixture.dimensions();
  Matrix<float> form = absent_components(dimensions, round_up(mixture.components()));
  for (int m = 0; m < mixture.components(); ++m) {
    double constant = std::log(mixture.weights[m]);
    for (int d = 0; d < dimensions; ++d) {
      const double mean = means[m][d];
      const double variance = mixture.covariances[m][d];
      form[d][m] = static_cast<float>(mean / variance);
      form[dimensions + d][m] = static_cast<float>(-0.5 / variance);
      constant -= 0.5 * (mean * mean / variance + std::log(2 * std::numbers::pi * variance));
    }
    form[2 * dimensions][m] = std::max(static_cast<float>(constant), kAbsentComponent);
  }
  return form;
}

}  // namespace

DiagonalScorer::DiagonalScorer(const Mixtures& model)
    : dimensions_(model.at(0).dimensions()), centre_(dimensions_) {
  for (const Mixture& mixture : model) {
    if (mixture.full()) throw Error("a mixture with full covariance cannot be scored as diagonal");
    for (int d = 0; d < dimensions_; ++d) {
      centre_[d] += static_cast<float>(mixture.means[0][d] / count(model));
    }
  }
  for (const Mixture& mixture : model) {
    Matrix<double>& means = means_.emplace_back(mixture.means);
    for (int m = 0; m < means.rows(); ++m) {
      for (int d = 0; d < dimensions_; ++d) means[m][d] -= centre_[d];
    }
    singles_.push_back(linear_form(mixture, means));
  }
  for (int first = 0; first < emissions(); first += kVectorFloats) {
    const int last = std::min(first + kVectorFloats, emissions());
    int most = 0;
    for (int j = first; j < last; ++j) most = std::max(most, model[j].components());
    Coefficients group = absent_components(dimensions_, most * kVectorFloats);
    for (int row = 0; row < group.rows(); ++row) {
      for (int j = first; j < last; ++j) {
        for (int m = 0; m < model[j].components(); ++m) {
          group[row][m * kVectorFloats + j - first] = singles_[j][row][m];
        }
      }
    }
    groups_.push_back(std::move(group));
  }
}

void DiagonalScorer::expand(MatrixView<const float> frames, Matrix<float>& expanded) const {
  const int constant = 2 * dimensions_;
  expanded.reshape(frames.rows, round_up(constant + 1));
  for (int t = 0; t < frames.rows; ++t) {
    float* row = expanded[t];
    for (int d = 0; d < dimensions_; ++d) row[d] = frames[t][d] - centre_[d];
    for (int d = 0; d < dimensions_; ++d) row[dimensions_ + d] = row[d] * row[d];
    std::fill(row + constant, row + expanded.cols(), 1.0F);
  }
}

void DiagonalScorer::score(MatrixView<const float> frames, MatrixView<float> scores,
                           Workspace& work) const {
  std::vector<int> one_of_each(groups_.size());
  for (int g = 0; g < count(groups_); ++g) one_of_each[g] = g * kVectorFloats;
  score(frames, one_of_each, scores, work);
}

void DiagonalScorer::score(MatrixView<const float> frames, std::span<const int> wanted,
                           MatrixView<float> scores, Workspace& work) const {
  constexpr int kBlockFrames = 48;  // keeps the components' scores in the first cache
  for (int first = 0; first < frames.rows; first += kBlockFrames) {
    const int rows = std::min(kBlockFrames, frames.rows - first);
    expand(frames.slice(first, rows), work.expanded);
    int done = -1;
    for (const int emission : wanted) {
      if (emission / kVectorFloats == done) continue;
      done = emission / kVectorFloats;
      const Coefficients& group = groups_[done];
      work.components.reshape(rows, group.cols());
      kernels::multiply(work.expanded.view().columns(0, group.rows()), group, nullptr,
                        work.components);
      kernels::log_sum_exp(work.components,
                           scores.slice(first, rows).columns(done * kVectorFloats, kVectorFloats));
    }
  }
}

void DiagonalScorer::accumulate(MatrixView<const float> frames, MatrixView<const float> occupancies,
                                std::span<const int> wanted, MixtureStatistics& statistics,
                                Workspace& work, float threshold) const {
  constexpr int kBlockFrames = 512;  // sums move to double precision this often
  for (int first = 0; first < frames.rows; first += kBlockFrames) {
    const int rows = std::min(kBlockFrames, frames.rows - first);
    expand(frames.slice(first, rows), work.expanded);
    for (const int emission : wanted) {
      work.chosen.reshape(0, work.expanded.cols());
      work.gammas.clear();
      for (int t = 0; t < rows; ++t) {
        const float gamma = occupancies[first + t][emission];
        if (gamma < threshold) continue;
        work.gammas.push_back(gamma);
        work.chosen.append(work.expanded.view().slice(t, 1));
      }
      if (!work.gammas.empty()) add_moments(emission, statistics.moments[emission], work);
    }
  }
}

/// gamma_t(j, m) = gamma_t(j) c_jm N(O_t; mu_jm, U_jm) / b_j(O_t)
void DiagonalScorer::add_moments(int emission, Moments& moments, Workspace& work) const {
  const Coefficients& form = singles_[emission];
  const int components = count(moments.counts);
  work.components.reshape(work.chosen.rows(), form.cols());
  kernels::multiply(work.chosen.view().columns(0, form.rows()), form, nullptr, work.components);
  kernels::share_out(work.components, work.gammas);

  work.sums.reshape(components, work.chosen.cols());
  work.sums.fill(0);
  kernels::add_transposed_product(work.components.view().columns(0, components), work.chosen,
                                  work.sums);
  const int constant = 2 * dimensions_;
  for (int m = 0; m < components; ++m) {  // moves the sums from the centre to each mean
    const float* sums = work.sums[m];
    const double frames = sums[constant];
    const double* mean = means_[emission][m];
    double* first = moments.first[m];
    double* second = moments.second[m];
    moments.counts[m] += frames;
    for (int d = 0; d < dimensions_; ++d) {
      const double deviation = sums[d] - frames * mean[d];
      first[d] += deviation;
      second[d] += sums[dimensions_ + d] - mean[d] * (sums[d] + deviation);
    }
  }
}

}  // namespace bakis::hmm
