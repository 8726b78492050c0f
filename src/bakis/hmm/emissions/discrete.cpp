#include "bakis/hmm/emissions/discrete.hpp"

#include <cmath>
#include <functional>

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

/// Combines the row that each stream's symbol picks from its table.
template <class Real, class Combine>
void look_up(const std::vector<Matrix<Real>>& tables, Symbols symbols, MatrixView<Real> out,
             Combine combine) {
  const MatrixView<const Real> first = tables[0];
  for (int t = 0; t < symbols.rows; ++t) {
    Real* row = out[t];
    std::copy_n(first[symbols[t][0]], first.cols, row);
    for (int s = 1; s < count(tables); ++s) {
      std::transform(row, row + first.cols, tables[s][symbols[t][s]], row, combine);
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
    Matrix<Real>& table = tables_.emplace_back(b.cols(), b.rows());
    Matrix<Real>& logs = logs_.emplace_back(b.cols(), b.rows());
    for (int j = 0; j < b.rows(); ++j) {
      for (int k = 0; k < b.cols(); ++k) {
        table[k][j] = static_cast<Real>(b[j][k]);
        logs[k][j] = static_cast<Real>(std::log(b[j][k]));
      }
    }
  }
}

template <class Real>
void DiscreteScorer<Real>::score(Symbols symbols, MatrixView<Real> scores) const {
  look_up(logs_, symbols, scores, std::plus<>());
}

template <class Real>
void DiscreteScorer<Real>::probabilities(Symbols symbols, MatrixView<Real> b) const {
  look_up(tables_, symbols, b, std::multiplies<>());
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
