#include "bakis/vq/codebook.hpp"

#include <cmath>
#include <limits>
#include <numeric>

#include "bakis/support/error.hpp"
#include "bakis/support/kernels/codewords.hpp"
#include "bakis/support/random.hpp"

namespace bakis::vq {
namespace {

/// The vectors that one codeword is nearest to.
struct Cell {
  std::vector<double> sum;
  double sum_of_squares = 0;
  int size = 0;

  /// The summed squared distance to the cell's mean.
  double distortion() const {
    return sum_of_squares - std::inner_product(sum.begin(), sum.end(), sum.begin(), 0.0) / size;
  }
};

/// The cells that are not empty. `occupied` receives their codewords.
std::vector<Cell> partition(MatrixView<const float> vectors, const Matrix<float>& codewords,
                            Matrix<float>& occupied) {
  Matrix<int> nearest(vectors.rows, 1);
  Codebook(codewords).quantize(vectors, nearest);
  std::vector<Cell> cells(codewords.rows(), {std::vector<double>(vectors.cols)});
  for (int n = 0; n < vectors.rows; ++n) {
    Cell& cell = cells[nearest[n][0]];
    const float* x = vectors[n];
    for (int k = 0; k < vectors.cols; ++k) cell.sum[k] += x[k];
    cell.sum_of_squares += std::transform_reduce(x, x + vectors.cols, x, 0.0F);
    ++cell.size;
  }
  occupied.reshape(0, vectors.cols);
  for (int c = 0; c < codewords.rows(); ++c) {
    if (cells[c].size > 0) occupied.append(codewords.view().slice(c, 1));
  }
  std::erase_if(cells, [](const Cell& cell) { return cell.size == 0; });
  return cells;
}

/// The cells' means, with those of greatest distortion split in two until there are `wanted`.
Matrix<float> split_centroids(std::vector<Cell> cells, int wanted, Random& random) {
  std::stable_sort(cells.begin(), cells.end(),
                   [](const Cell& a, const Cell& b) { return a.distortion() > b.distortion(); });
  const int dimensions = count(cells.front().sum);
  const int splits = std::clamp(wanted - count(cells), 0, count(cells));
  Matrix<float> codewords(count(cells) + splits, dimensions);
  for (int c = 0; c < count(cells); ++c) {
    const Cell& cell = cells[c];
    const double spread = std::sqrt(std::max(cell.distortion(), 0.0) / cell.size / dimensions);
    for (int k = 0; k < dimensions; ++k) {
      const double mean = cell.sum[k] / cell.size;
      const double nudge = c < splits ? 0.1 * spread * random.normal() : 0;
      codewords[c][k] = static_cast<float>(mean + nudge);
      if (c < splits) codewords[count(cells) + c][k] = static_cast<float>(mean - nudge);
    }
  }
  return codewords;
}

}  // namespace

Codebook::Codebook(Matrix<float> codewords)
    : codewords_(std::move(codewords)),
      by_dimension_(dimensions(), round_up(size(), 4 * kVectorFloats)),
      offsets_(by_dimension_.cols(), std::numeric_limits<float>::lowest()) {
  for (int c = 0; c < size(); ++c) {
    offsets_[c] = 0;
    for (int k = 0; k < dimensions(); ++k) {
      by_dimension_[k][c] = codewords_[c][k];
      offsets_[c] -= codewords_[c][k] * codewords_[c][k] / 2;
    }
  }
}

void Codebook::quantize(MatrixView<const float> vectors, MatrixView<int> indices) const {
  kernels::nearest_codewords(vectors, by_dimension_, offsets_.data(), indices);
}

Codebook train_codebook(MatrixView<const float> vectors, const CodebookOptions& options) {
  if (vectors.rows == 0 || options.size < 1) throw Error("a codebook needs vectors and a size");
  Random random(options.seed);
  Matrix<float> occupied;
  std::vector<Cell> cells = partition(vectors, Matrix<float>(1, vectors.cols), occupied);
  int size = 1;
  do {
    size = std::min(2 * size, options.size);
    // Each pass also replaces the codewords whose cells ran empty in the pass before.
    for (int pass = 0; pass < options.passes_per_split; ++pass) {
      cells = partition(vectors, split_centroids(std::move(cells), size, random), occupied);
    }
  } while (size < options.size);
  return Codebook(std::move(occupied));
}

}  // namespace bakis::vq
