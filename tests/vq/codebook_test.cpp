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

TEST_CASE("on its grid, the nearest codeword agrees exactly with brute force") {
  Random random(1);
  const auto whole_numbers = [&](int rows, int dimensions, int lowest, int highest) {
    Matrix<float> points(rows, dimensions);
    for (float& value : points.values())
      value = static_cast<float>(lowest + random.below(highest - lowest + 1));
    return points;
  };
  for (const int size : {2, 17, 64, 65, 256, 4096}) {
    for (const int dimensions : {1, 2, 12, 16}) {
      Matrix<float> codewords = whole_numbers(size, dimensions, 0, 100);
      std::ranges::fill(codewords.row(0), 0);
      std::ranges::fill(codewords.row(1), 100);
      const Matrix<float> points = whole_numbers(1 + random.below(80), dimensions, -14, 113);
      const Matrix<int> indices = quantized(Codebook(codewords), points);
      for (int n = 0; n < points.rows(); ++n) {
        std::vector<double> distances(size);
        for (int c = 0; c < size; ++c) distances[c] = squared_distance(points.row(n), codewords[c]);
        CHECK(indices[n][0] == std::ranges::min_element(distances) - distances.begin());
      }
    }
  }
}

TEST_CASE("rounding to the grid adds under 1% to the distortion") {
  Random random(5);
  const Codebook codebook = train_codebook(cloud(5000, 12, random));
  const Matrix<float> points = cloud(500, 12, random);
  double least = 0;
  for (int n = 0; n < points.rows(); ++n) {
    double nearest = HUGE_VAL;
    for (int c = 0; c < codebook.size(); ++c)
      nearest = std::min(nearest, squared_distance(points.row(n), codebook.codewords()[c]));
    least += nearest / points.rows();
  }
  CHECK(distortion(codebook, points) < 1.01 * least);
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
  CHECK_THROWS_AS(train_codebook(Matrix<float>(9, 17)), Error);
}

}  // namespace
}  // namespace bakis::vq
