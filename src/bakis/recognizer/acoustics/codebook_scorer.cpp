#include "bakis/recognizer/acoustics/quantizer.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/kernels/chains.hpp"
#include "bakis/support/kernels/codewords.hpp"

namespace bakis {
namespace {

class CodebookStream final : public ScoreStream {
 public:
  CodebookStream(const CodebookAcoustics& acoustics, const Quantizer& quantizer)
      : acoustics_(acoustics), quantizer_(quantizer) {}

  void push(MatrixView<const float> frames, bool last, Matrix<float>& scores) override {
    const int step = acoustics_.step;
    quantizer_.quantize(frames, scaled_, unscored_);
    const MatrixView<float> added = scores.grow((unscored_.rows() + (last ? step - 1 : 0)) / step);
    kernels::sum_table_rows(acoustics_.log_tables, unscored_, step, added);
    unscored_.drop_front(std::min(added.rows * step, unscored_.rows()));
    kernels::fill_with_best(added, acoustics_.emissions, kGarbageEmission, acoustics_.garbage_cost);
  }

 private:
  const CodebookAcoustics& acoustics_;
  const Quantizer& quantizer_;
  Matrix<float> scaled_;
  Matrix<int> unscored_;
};

class CodebookScorer final : public Scorer {
 public:
  explicit CodebookScorer(const CodebookAcoustics& acoustics)
      : acoustics_(acoustics), quantizer_(acoustics) {}

  int columns() const override { return round_up(acoustics_.emissions); }
  int step() const override { return acoustics_.step; }
  std::unique_ptr<ScoreStream> open() const override {
    return std::make_unique<CodebookStream>(acoustics_, quantizer_);
  }

 private:
  const CodebookAcoustics& acoustics_;
  Quantizer quantizer_;
};

}  // namespace

void scale_columns(MatrixView<const float> frames, std::span<const float> scales,
                   Matrix<float>& scaled) {
  scaled.reshape(frames.rows, frames.cols);
  for (int t = 0; t < frames.rows; ++t) {
    std::transform(scales.begin(), scales.end(), frames[t], scaled[t], std::multiplies());
  }
}

Quantizer::Quantizer(const CodebookAcoustics& acoustics)
    : scales_(acoustics.scales),
      codebooks_(acoustics.codewords.begin(), acoustics.codewords.end()) {}

void Quantizer::quantize(MatrixView<const float> frames, Matrix<float>& scaled,
                         Matrix<int>& symbols) const {
  symbols.reshape(symbols.rows(), count(codebooks_));
  const MatrixView<int> added = symbols.grow(frames.rows);
  if (frames.rows == 0) return;
  scale_columns(frames, scales_, scaled);
  int first = 0;
  for (int k = 0; k < count(codebooks_); first += codebooks_[k++].dimensions()) {
    codebooks_[k].quantize(scaled.view().columns(first, codebooks_[k].dimensions()),
                           added.columns(k, 1));
  }
}

std::unique_ptr<Scorer> make_scorer(const CodebookAcoustics& acoustics, int feature_columns) {
  constexpr int kLongestStep = 4;
  bool sound = acoustics.log_tables.size() == acoustics.codewords.size() &&
               count(acoustics.scales) == feature_columns && all_moderate(acoustics.scales) &&
               all_moderate(std::span(&acoustics.garbage_cost, 1)) &&
               acoustics.emissions > kGarbageEmission && acoustics.step >= 1 &&
               acoustics.step <= kLongestStep;
  int covered = 0;
  for (int k = 0; sound && k < count(acoustics.codewords); ++k) {
    const Matrix<float>& codewords = acoustics.codewords[k];
    const Matrix<float>& table = acoustics.log_tables[k];
    covered += codewords.cols();
    sound = codewords.rows() > 0 && table.rows() == codewords.rows() &&
            acoustics.emissions <= table.cols() && table.cols() == round_up(acoustics.emissions) &&
            all_moderate(codewords.values()) && all_moderate(table.values());
  }
  if (!sound || covered != feature_columns) throw Error("the codebooks do not fit the features");
  return std::make_unique<CodebookScorer>(acoustics);
}

}  // namespace bakis
