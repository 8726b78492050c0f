#include "bakis/corpora/recording_cache.hpp"

#include <algorithm>
#include <atomic>

#include "bakis/frontend/audio_file.hpp"

namespace bakis {

struct RecordingCache::Recording {
  std::filesystem::path file;
  int sample_rate = 0;
  std::mutex decoding;
  Samples samples;
  std::atomic<std::size_t> size = 0;
};

RecordingCache::Samples RecordingCache::read(const std::filesystem::path& file, int sample_rate) {
  std::shared_ptr<Recording> wanted;
  {
    const std::scoped_lock lock(mutex_);
    const auto found = std::find_if(recordings_.begin(), recordings_.end(), [&](const auto& kept) {
      return kept->sample_rate == sample_rate && kept->file.native() == file.native();
    });
    if (found != recordings_.end()) {
      recordings_.splice(recordings_.begin(), recordings_, found);
    } else {
      recordings_.push_front(std::make_shared<Recording>());
      recordings_.front()->file = file;
      recordings_.front()->sample_rate = sample_rate;
    }
    wanted = recordings_.front();

    constexpr std::size_t kMostRecordings = 256;
    std::size_t held = 0;
    for (const auto& kept : recordings_) held += kept->size;
    while (recordings_.size() > (held > max_samples_ ? 1 : kMostRecordings)) {
      held -= std::min<std::size_t>(held, recordings_.back()->size);
      recordings_.pop_back();
    }
  }
  const std::scoped_lock lock(wanted->decoding);
  if (!wanted->samples) {
    wanted->samples = std::make_shared<const std::vector<float>>(read_audio(file, sample_rate));
    wanted->size = wanted->samples->size();
  }
  return wanted->samples;
}

}  // namespace bakis
