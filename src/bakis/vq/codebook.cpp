#include "bakis/vq/codebook.hpp"

#include <cmath>
#include <numeric>

#include "bakis/support/error.hpp"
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

kernels::GridCodewords round_to_grid(const Matrix<float>& codewords) {
  constexpr float kSpannedSteps = 100;
  constexpr float kMiddle = 64;
  kernels::GridCodewords grid;
  grid.dimensions = codewords.cols();
  const Matrix<float> coordinates = transposed(codewords.view());
  float widest = 1e-20F;
  for (int k = 0; k < grid.dimensions; ++k) {
    const auto [lowest, highest] = std::ranges::minmax(coordinates.row(k));
    widest = std::max(widest, highest - lowest);
    grid.origin[k] = (lowest + highest) / 2;
  }
  grid.steps_per_unit = kSpannedSteps / widest;
  for (float& origin : grid.origin) origin -= kMiddle / grid.steps_per_unit;

  grid.groups = Matrix<std::int32_t>((grid.dimensions + 3) / 4,
                                     round_up(codewords.rows(), 4 * kVectorFloats));
  for (int column = 0; column < grid.groups.cols(); ++column) {
    const int index = column % codewords.rows();
    int norm = 0;
    for (int k = 0; k < grid.dimensions; ++k) {
      const float steps = (codewords[index][k] - grid.origin[k]) * grid.steps_per_unit;
      const auto w = static_cast<int>(std::clamp(steps + 0.5F, 0.0F, 127.0F));
      grid.groups[k / 4][column] |= w << (8 * (k % 4));
      norm += w * w;
    }
    grid.keys.push_back(-norm * kernels::kMostCodewords - 1 - index);
  }
  return grid;
}

}  // namespace

Codebook::Codebook(Matrix<float> codewords) : codewords_(std::move(codewords)) {
  if (size() < 1 || size() > kernels::kMostCodewords || dimensions() < 1 ||
      dimensions() > kernels::kMostDimensions)
    throw Error("a codebook's size or number of dimensions is out of range");
  grid_ = round_to_grid(codewords_);
}

void Codebook::quantize(MatrixView<const float> vectors, MatrixView<int> indices) const {
  kernels::nearest_codewords(vectors, grid_, indices);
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
