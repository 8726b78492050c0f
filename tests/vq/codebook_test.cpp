#include "bakis/vq/codebook.hpp"

#include <doctest/doctest.h>

#include <set>

#include "bakis/support/error.hpp"
#include "bakis/support/random.hpp"

namespace bakis::vq {
namespace {

Matrix<float> cloud(int rows, int dimensions, Random& random) {
  Matrix<float> points(rows, dimensions);
  for (float& value : points.values()) value = static_cast<float>(random.normal());
  return points;
}

double squared_distance(std::span<const float> a, const float* b) {
  double sum = 0;
  for (int k = 0; k < count(a); ++k) sum += std::pow(a[k] - b[k], 2);
  return sum;
}

Matrix<int> quantized(const Codebook& codebook, const Matrix<float>& points) {
  Matrix<int> indices(points.rows(), 1, -1);
  codebook.quantize(points, indices);
  return indices;
}

int cells_in_use(const Codebook& codebook, const Matrix<float>& points) {
  const Matrix<int> indices = quantized(codebook, points);
  return count(std::set(indices.values().begin(), indices.values().end()));
}

double distortion(const Codebook& codebook, const Matrix<float>& points) {
  const Matrix<int> indices = quantized(codebook, points);
  double sum = 0;
  for (int n = 0; n < points.rows(); ++n)
    sum += squared_distance(points.row(n), codebook.codewords()[indices[n][0]]);
  return sum / points.rows();
}

TEST_CASE("the nearest codeword agrees with brute force") {
  Random random(1);
  for (const int size : {1, 2, 17, 64, 65, 256, 300}) {
    for (const int dimensions : {1, 2, 12, 39}) {
      const Codebook codebook(cloud(size, dimensions, random));
      const Matrix<float> points = cloud(1 + random.below(40), dimensions, random);
      const Matrix<int> indices = quantized(codebook, points);
      for (int n = 0; n < points.rows(); ++n) {
        const auto distance = [&](int c) {
          return squared_distance(points.row(n), codebook.codewords()[c]);
        };
        double least = distance(0);
        for (int c = 1; c < size; ++c) least = std::min(least, distance(c));
        REQUIRE((indices[n][0] >= 0 && indices[n][0] < size));
        CHECK(distance(indices[n][0]) <= least + 1e-4);
      }
    }
  }
}

TEST_CASE("a trained codebook has its full size and no empty cell, and a larger one fits better") {
  Random random(2);
  Matrix<float> points = cloud(3000, 4, random);
  for (int n = 0; n < 1000; ++n)
    std::ranges::fill(points.row(n), 3);  // as digital silence piles up
  double before = HUGE_VAL;
  for (const int size : {1, 2, 7, 64, 256}) {
    const Codebook codebook = train_codebook(points, {.size = size});
    CHECK(codebook.size() == size);
    CHECK(cells_in_use(codebook, points) == size);
    const double now = distortion(codebook, points);
    CHECK(now < std::exchange(before, now));
  }
}

TEST_CASE("a codebook finds separate clusters") {
  Random random(3);
  Matrix<float> points = cloud(800, 2, random);
  for (int n = 0; n < points.rows(); ++n) {
    points[n][0] += n % 2 == 0 ? 0 : 100;
    points[n][1] += n % 4 < 2 ? 0 : 30;
  }
  CHECK(distortion(train_codebook(points, {.size = 4}), points) == doctest::Approx(2).epsilon(0.1));
}

TEST_CASE("the seed alone decides a codebook") {
  Random random(4);
  const Matrix<float> points = cloud(500, 3, random);
  const auto trained = [&](std::uint64_t seed) {
    return train_codebook(points, {.size = 16, .seed = seed}).codewords();
  };
  CHECK(trained(1) == trained(1));
  CHECK(trained(1) != trained(2));
}

TEST_CASE("few distinct vectors give a smaller codebook, and none an error") {
  Matrix<float> points(90, 2);
  for (int n = 0; n < points.rows(); ++n) points[n][0] = static_cast<float>(n % 3);
  const Codebook codebook = train_codebook(points);
  CHECK(codebook.size() == 3);
  CHECK(cells_in_use(codebook, points) == 3);
  CHECK_THROWS_AS(train_codebook(Matrix<float>(0, 2)), Error);
}

}  // namespace
}  // namespace bakis::vq
