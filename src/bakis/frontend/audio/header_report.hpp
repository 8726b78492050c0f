#pragma once

#include <sndfile.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace bakis {

/// What libsndfile noticed in a header. It reads a file that is cut short without an error, and
/// says so only in its log.
class HeaderReport {
 public:
  explicit HeaderReport(SNDFILE* sound);

  /// The length of the audio that the header promises, in bytes, if it knew that.
  std::optional<std::int64_t> declared_bytes() const;
  /// Whether the file is too short for that.
  bool is_cut_short() const;
  /// Whether another stream follows the first in an Ogg file.
  bool is_chained() const;
  int bits_per_sample() const;

 private:
  std::string log_;
  std::string length_entry_;  // such as "32000 (should be 16000)"
};

/// The number of frames that a NIST SPHERE header promises, which libsndfile ignores; else 0.
std::int64_t sphere_frames(std::string_view header);

/// Whether the bytes that follow the declared audio begin a tag or a chunk, rather than more audio.
bool begins_metadata(std::string_view bytes);

}  // namespace bakis
