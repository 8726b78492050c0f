#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <memory>
#include <span>

namespace bakis::app {

/// Carries samples from the audio callback to one reader, through a lock-free ring.
class CaptureQueue {
 public:
  struct Block {
    std::array<std::int16_t, 4096> samples;
    int size = 0;            ///< whole frames
    bool after_gap = false;  ///< samples were lost just before these
  };

  CaptureQueue(int channels, int blocks);
  ~CaptureQueue();
  CaptureQueue(const CaptureQueue&) = delete;
  CaptureQueue& operator=(const CaptureQueue&) = delete;

  /// Never waits or allocates. What does not fit is dropped, and leaves a gap.
  void write(std::span<const std::int16_t> interleaved, bool after_gap);
  /// Returns false if no block comes within `wait`.
  bool read(Block& block, std::chrono::milliseconds wait);

 private:
  struct Ring;
  std::unique_ptr<Ring> ring_;
  std::size_t block_samples_;
  Block next_{};  // the writer's
};

}  // namespace bakis::app
