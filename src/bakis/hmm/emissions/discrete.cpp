#include "bakis/hmm/emissions/discrete.hpp"

#include <cmath>

#include "bakis/hmm/distribution.hpp"

namespace bakis::hmm {
namespace {

template <class Real>
void count_symbols(std::vector<Matrix<double>>& counts, Symbols symbols,
                   MatrixView<const Real> occupancies) {
  for (int t = 0; t < symbols.rows; ++t) {
    const Real* gamma = occupancies[t];
    for (int s = 0; s < count(counts); ++s) {
      double* row = counts[s][symbols[t][s]];
      for (int j = 0; j < occupancies.cols; ++j) row[j] += gamma[j];
    }
  }
}

}  // namespace

DiscreteEmissions DiscreteEmissions::uniform(int emissions,
                                             const std::vector<int>& symbols_by_stream) {
  DiscreteEmissions model;
  for (const int symbols : symbols_by_stream) {
    model.streams.emplace_back(emissions, symbols, 1.0 / symbols);
  }
  return model;
}

template <class Real>
DiscreteScorer<Real>::DiscreteScorer(const DiscreteEmissions& model) {
  for (const Matrix<double>& b : model.streams) {
    Matrix<Real>& logs = logs_.emplace_back(b.cols(), b.rows());
    for (int j = 0; j < b.rows(); ++j) {
      for (int k = 0; k < b.cols(); ++k) logs[k][j] = static_cast<Real>(std::log(b[j][k]));
    }
  }
}

template <class Real>
void DiscreteScorer<Real>::score(Symbols symbols, MatrixView<Real> scores) const {
  const int emissions = logs_[0].cols();
  for (int t = 0; t < symbols.rows; ++t) {
    Real* row = scores[t];
    std::copy_n(logs_[0][symbols[t][0]], emissions, row);
    for (int s = 1; s < count(logs_); ++s) {
      const Real* logs = logs_[s][symbols[t][s]];
      for (int j = 0; j < emissions; ++j) row[j] += logs[j];
    }
  }
}

template class DiscreteScorer<float>;
template class DiscreteScorer<double>;

DiscreteStatistics::DiscreteStatistics(const DiscreteEmissions& model) {
  for (const Matrix<double>& b : model.streams) counts.emplace_back(b.cols(), b.rows());
}

void DiscreteStatistics::add(Symbols symbols, MatrixView<const float> occupancies) {
  count_symbols(counts, symbols, occupancies);
}

void DiscreteStatistics::add(Symbols symbols, MatrixView<const double> occupancies) {
  count_symbols(counts, symbols, occupancies);
}

DiscreteStatistics& DiscreteStatistics::operator+=(const DiscreteStatistics& other) {
  for (int s = 0; s < count(counts); ++s) add_to(counts[s].values(), other.counts[s].values());
  return *this;
}

void update(DiscreteEmissions& model, const DiscreteStatistics& statistics, double floor) {
  for (int s = 0; s < count(model.streams); ++s) {
    const Matrix<double> counts = transposed(statistics.counts[s].view());
    for (int j = 0; j < counts.rows(); ++j)
      reestimate(model.streams[s].row(j), counts.row(j), floor);
  }
}

}  // namespace bakis::hmm
