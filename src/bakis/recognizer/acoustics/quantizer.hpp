#pragma once

#include "bakis/recognizer/acoustics/scorer.hpp"
#include "bakis/vq/codebook.hpp"

namespace bakis {

/// Turns a frame into a symbol from each of a model's codebooks.
class Quantizer {
 public:
  explicit Quantizer(const CodebookAcoustics& acoustics);

  /// Appends a row of symbols for each frame. `scaled` is working space.
  void quantize(MatrixView<const float> frames, Matrix<float>& scaled, Matrix<int>& symbols) const;

 private:
  std::vector<float> scales_;
  std::vector<vq::Codebook> codebooks_;
};

void scale_columns(MatrixView<const float> frames, std::span<const float> scales,
                   Matrix<float>& scaled);

}  // namespace bakis
