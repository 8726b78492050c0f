#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "bakis/hmm/emissions/mixture.hpp"
#include "bakis/neural/quantized.hpp"
#include "bakis/recognizer/acoustics/embedding.hpp"
#include "bakis/support/matrix.hpp"

namespace bakis {

/// Every model's first two emission ids. Garbage stands for any speech that is not in the
/// vocabulary.
inline constexpr int kSilenceEmission = 0;
inline constexpr int kGarbageEmission = 1;

/// A scorer's state for one stream.
class ScoreStream {
 public:
  virtual ~ScoreStream() = default;
  /// Appends the rows of log scores that these frames complete. Rows do not depend on how frames
  /// are cut into blocks. After the `last` frames, the stream is ready for another.
  virtual void push(MatrixView<const float> frames, bool last, Matrix<float>& scores) = 0;
};

/// All that search and training know of acoustics: frames in, log scores out, a column for each
/// emission id. Scores need be right only up to a constant for each row. Immutable.
class Scorer {
 public:
  virtual ~Scorer() = default;
  /// The emission ids, rounded up to a multiple of kVectorFloats.
  virtual int columns() const = 0;
  /// Frames for each row of scores.
  virtual int step() const { return 1; }
  /// How many frames past its own a row waits for.
  virtual int lookahead() const { return 0; }
  /// The scorer must outlive the stream.
  virtual std::unique_ptr<ScoreStream> open() const = 0;
};

// Codebooks and Gaussians learn only the vocabulary. Their garbage score is that of the frame's
// best state, whichever it is, less `garbage_cost`.

/// Runs of feature columns, each replaced by its nearest codeword.
struct CodebookAcoustics {
  int emissions = 0;
  int step = 1;                          ///< a row of scores is the sum of this many frames' scores
  std::vector<float> scales;             ///< each feature column is first multiplied by its own
  std::vector<Matrix<float>> codewords;  ///< for consecutive runs of columns
  std::vector<Matrix<float>> log_tables;  ///< for each codebook: codeword by (padded) emission id
  float garbage_cost = 0;
};

struct GaussianAcoustics {
  hmm::Mixtures mixtures;  ///< diagonal; garbage scores at least what its own mixture does
  float garbage_cost = 0;
  Embedding embedding = {};  ///< the mixtures model its first columns
};

struct NeuralAcoustics {
  neural::QuantizedNetwork network;
  float input_gain = 1;
};

using Acoustics = std::variant<CodebookAcoustics, GaussianAcoustics, NeuralAcoustics>;

/// The acoustics must outlive the scorer. Throws Error unless they are sound for frames of this
/// many columns.
std::unique_ptr<Scorer> make_scorer(const CodebookAcoustics& acoustics, int feature_columns);
std::unique_ptr<Scorer> make_scorer(const GaussianAcoustics& acoustics, int feature_columns);
std::unique_ptr<Scorer> make_scorer(const NeuralAcoustics& acoustics, int feature_columns);

/// Whether every value is small enough that sums of them stay finite.
template <class Values>
bool all_moderate(const Values& values) {
  constexpr float kLargest = 1e6F;
  return std::ranges::all_of(values, [](auto value) { return std::abs(value) <= kLargest; });
}

}  // namespace bakis
