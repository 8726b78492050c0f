#pragma once

#include <span>

#include "bakis/support/matrix.hpp"

namespace bakis::hmm {

/// A view of log b_j(O_t) in float or double: a row for each frame, a column for each emission id.
/// Minus infinity is allowed; NaN and plus infinity are not.
class Scores {
 public:
  Scores(MatrixView<const float> values) : floats_(values) {}
  Scores(MatrixView<const double> values) : doubles_(values) {}
  template <class Real>
  Scores(MatrixView<Real> values) : Scores(MatrixView<const Real>(values)) {}
  template <class Real>
  Scores(const Matrix<Real>& values) : Scores(values.view()) {}

  int frames() const { return floats_.rows + doubles_.rows; }
  int emissions() const { return floats_.cols + doubles_.cols; }

  /// Copies the chosen columns of one frame.
  void gather(int frame, std::span<const int> columns, double* out) const {
    if (floats_.rows > 0) {
      for (const int column : columns) *out++ = floats_[frame][column];
    } else {
      for (const int column : columns) *out++ = doubles_[frame][column];
    }
  }

 private:
  MatrixView<const float> floats_;
  MatrixView<const double> doubles_;
};

}  // namespace bakis::hmm
