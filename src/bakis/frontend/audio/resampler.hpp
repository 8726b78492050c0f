#pragma once

#include <memory>
#include <optional>
#include <span>

#include "bakis/frontend/audio/decimator.hpp"
#include "bakis/support/matrix.hpp"

struct soxr;

namespace bakis {

/// Changes the rate of a mono stream. The output is in step with the input, and does not depend on
/// how that is cut into chunks. soxr does the work, except for the common case of dividing the
/// rate by a small whole number, where it would cost more than recognition itself.
class Resampler {
 public:
  Resampler(double from_rate, double to_rate);

  /// Appends the samples that are ready to `output`.
  void push(std::span<const float> samples, Buffer<float>& output);
  /// Appends the samples still held back. The next push() begins a new stream.
  void finish(Buffer<float>& output);

 private:
  struct Deleter {
    void operator()(soxr* engine) const;
  };

  /// Null samples flush the engine.
  void process(std::span<const float> samples, Buffer<float>& output);

  double from_rate_;
  double to_rate_;
  std::optional<Decimator> decimator_;
  std::unique_ptr<soxr, Deleter> engine_;
};

}  // namespace bakis
