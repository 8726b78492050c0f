#pragma once

#include <cstdint>
#include <vector>

#include "bakis/support/kernels/codewords.hpp"

namespace bakis::vq {

/// Maps a vector to the index of the nearest of a few codewords, by Euclidean distance. For speed,
/// both are first rounded to a grid that spans the codewords in 100 steps, and a little beyond.
class Codebook {
 public:
  /// A codeword a row. Throws Error unless there are 1 to 4,096, of 1 to 16 dimensions.
  explicit Codebook(Matrix<float> codewords);

  int size() const { return codewords_.rows(); }
  int dimensions() const { return codewords_.cols(); }
  const Matrix<float>& codewords() const { return codewords_; }

  /// Writes the index for each row of `vectors` to the first column of `indices`.
  void quantize(MatrixView<const float> vectors, MatrixView<int> indices) const;

 private:
  Matrix<float> codewords_;
  kernels::GridCodewords grid_;
};

struct CodebookOptions {
  int size = 256;
  int passes_per_split = 6;
  std::uint64_t seed = 1;
};

/// The Linde-Buzo-Gray method: from the mean of all vectors, split codewords in two and refine
/// them by k-means until there are enough. Every codeword is the nearest of some vector, so data
/// with few distinct vectors gives a smaller codebook.
Codebook train_codebook(MatrixView<const float> vectors, const CodebookOptions& options = {});

}  // namespace bakis::vq
