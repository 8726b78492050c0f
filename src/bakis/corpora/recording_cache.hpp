#pragma once

#include <cstddef>
#include <filesystem>
#include <list>
#include <memory>
#include <mutex>
#include <vector>

namespace bakis {

/// Keeps the recordings that were used last, decoded. Safe to share between threads.
class RecordingCache {
 public:
  using Samples = std::shared_ptr<const std::vector<float>>;

  /// Holds at most this many samples, or else one recording.
  explicit RecordingCache(std::size_t max_samples = std::size_t{32} << 20U)
      : max_samples_(max_samples) {}

  /// The whole file as mono at `sample_rate`. Threads that ask for it at once decode it once.
  Samples read(const std::filesystem::path& file, int sample_rate);

 private:
  struct Recording;

  std::size_t max_samples_;
  std::mutex mutex_;
  std::list<std::shared_ptr<Recording>> recordings_;  // the last used first
};

}  // namespace bakis
