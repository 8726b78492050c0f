#include "bakis/support/kernels/product.hpp"

#include <doctest/doctest.h>

#include "bakis/support/random.hpp"

namespace bakis {
namespace {

Matrix<float> random_matrix(int rows, int cols, Random& random) {
  Matrix<float> matrix(rows, cols);
  for (float& value : matrix.values()) value = static_cast<float>(random.normal());
  return matrix;
}

TEST_CASE("products agree with the triple loop for every shape of tile") {
  Random random(1);
  for (int trial = 0; trial < 30; ++trial) {
    const int rows = 1 + random.below(20);
    const int inner = 1 + random.below(200);
    const int cols = kVectorFloats * (1 + random.below(7));
    const Matrix<float> a = random_matrix(rows, inner, random);
    const Matrix<float> b = random_matrix(inner, cols, random);
    const Matrix<float> bias = random_matrix(1, cols, random);
    Matrix<float> product(rows, cols);
    kernels::multiply(a, b, bias[0], product);
    Matrix<float> added(rows, cols, 1);
    kernels::add_transposed_product(transposed(a.view()), b, added);

    double worst = 0;
    for (int r = 0; r < rows; ++r) {
      for (int c = 0; c < cols; ++c) {
        double sum = 0;
        for (int k = 0; k < inner; ++k) sum += double{a[r][k]} * b[k][c];
        worst = std::max(
            {worst, std::abs(product[r][c] - sum - bias[0][c]), std::abs(added[r][c] - sum - 1)});
      }
    }
    CHECK(worst < 1e-4);
  }
}

}  // namespace
}  // namespace bakis
