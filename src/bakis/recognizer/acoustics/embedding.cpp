#include "bakis/recognizer/acoustics/embedding.hpp"

#include "bakis/recognizer/acoustics/scorer.hpp"

namespace bakis {

int Embedding::checked_columns(int feature_columns) const {
  int columns = networks.empty() ? feature_columns : 0;
  for (const neural::QuantizedNetwork& network : networks) {
    const NeuralAcoustics part{network, input_gain};
    columns += make_scorer(part, feature_columns)->columns();
  }
  return columns;
}

int Embedding::lookahead() const {
  int frames = 0;
  for (const neural::QuantizedNetwork& network : networks)
    frames = std::max(frames, neural::lookahead(network));
  return frames;
}

void Embedding::apply(Matrix<float>& frames) const {
  frames = Matrix<float>(EmbeddingStream(*this).push(frames, true));
}

EmbeddingStream::EmbeddingStream(const Embedding& embedding) : gain_(embedding.input_gain) {
  int columns = 0;
  for (const neural::QuantizedNetwork& network : embedding.networks) {
    const int own = network.back().shape.columns();
    parts_.push_back({neural::NetworkStream(network),
                      neural::time_stride(network),
                      !network.back().shape.linear,
                      {0, own}});
    columns += own;
  }
  rows_.reshape(0, columns);
}

MatrixView<const float> EmbeddingStream::push(MatrixView<const float> frames, bool last) {
  if (parts_.empty()) return frames;
  frames_waiting_ += frames.rows;
  int ready = frames_waiting_;
  for (Part& part : parts_) {
    outputs_.reshape(0, part.waiting.cols());
    part.stream.push(frames, gain_, last, outputs_);
    if (part.hidden) {
      for (float& value : outputs_.values()) value = std::max(value, 0.0F);
    }
    for (int t = 0; t < outputs_.rows() * part.stride; ++t)
      part.waiting.append(outputs_.view().slice(t / part.stride, 1));
    ready = std::min(ready, part.waiting.rows());
  }
  rows_.reshape(ready, rows_.cols());
  int column = 0;
  for (Part& part : parts_) {
    for (int t = 0; t < ready; ++t) std::ranges::copy(part.waiting.row(t), rows_[t] + column);
    column += part.waiting.cols();
    part.waiting.drop_front(last ? part.waiting.rows() : ready);
  }
  frames_waiting_ -= ready;
  return rows_;
}

}  // namespace bakis
