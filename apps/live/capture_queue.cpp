#include "live/capture_queue.hpp"

#include <readerwriterqueue/readerwriterqueue.h>

#include <algorithm>

namespace bakis::app {

// The ring is a circle of short pieces and stays within one while the reader keeps up, so the
// memory of the others is touched only by a backlog.
struct CaptureQueue::Ring : moodycamel::BlockingReaderWriterQueue<Block, 16> {
  using BlockingReaderWriterQueue::BlockingReaderWriterQueue;
};

CaptureQueue::CaptureQueue(int channels, int blocks)
    : ring_(std::make_unique<Ring>(blocks)),
      block_samples_(std::tuple_size_v<decltype(Block::samples)> / channels * channels) {}

CaptureQueue::~CaptureQueue() = default;

void CaptureQueue::write(std::span<const std::int16_t> interleaved, bool after_gap) {
  next_.after_gap |= after_gap;
  while (!interleaved.empty()) {
    next_.size = static_cast<int>(std::min(interleaved.size(), block_samples_));
    std::copy_n(interleaved.begin(), next_.size, next_.samples.begin());
    interleaved = interleaved.subspan(next_.size);
    next_.after_gap = !ring_->try_enqueue(next_);
  }
}

bool CaptureQueue::read(Block& block, std::chrono::milliseconds wait) {
  return ring_->wait_dequeue_timed(block, wait);
}

}  // namespace bakis::app
