#pragma once

#include <vector>

#include "bakis/neural/quantized.hpp"

namespace bakis {

/// Networks that turn each frame into a longer one: their outputs side by side. A network with a
/// time stride gives the same values to several frames in a row.
struct Embedding {
  std::vector<neural::QuantizedNetwork> networks;  ///< with none, frames stay as they are
  float input_gain = 1;

  /// The columns that it makes. Throws Error unless it is sound for frames of `feature_columns`.
  int checked_columns(int feature_columns) const;
  /// How many frames past its own a row waits for, at least.
  int lookahead() const;
  /// Replaces a whole sequence by its embedding.
  void apply(Matrix<float>& frames) const;
};

/// Embeds one sequence as it arrives. The embedding must outlive it.
class EmbeddingStream {
 public:
  explicit EmbeddingStream(const Embedding& embedding);

  /// The rows that these frames complete, valid until the next call. After the `last` frames, the
  /// stream is ready for another sequence.
  MatrixView<const float> push(MatrixView<const float> frames, bool last);

 private:
  struct Part {
    neural::NetworkStream stream;
    int stride;
    bool hidden;            // its last layer is an inner one, whose units are never negative
    Matrix<float> waiting;  // a row for each frame
  };

  float gain_;
  std::vector<Part> parts_;
  int frames_waiting_ = 0;
  Matrix<float> outputs_;
  Matrix<float> rows_;
};

}  // namespace bakis
