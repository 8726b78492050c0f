// Times the C++ library on one recording, whole and in 20 ms chunks, and measures the memory of a
// further stream. Prints a line of JSON. Usage: bench_library MODEL AUDIO

#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <ctime>

#include "bakis/frontend/audio_file.hpp"
#include "bakis/recognizer/recognizer.hpp"
#include "bakis/support/error.hpp"

namespace {

void feed(bakis::Recognizer& recognizer, std::span<const float> samples, std::size_t chunk) {
  recognizer.start({recognizer.model().sample_rate()});
  for (std::size_t first = 0; first < samples.size(); first += chunk) {
    recognizer.push(samples.subspan(first, std::min(chunk, samples.size() - first)));
  }
}

double least_seconds(bakis::Recognizer& recognizer, std::span<const float> samples,
                     std::size_t chunk) {
  double least = 1e9;
  for (int round = 0; round < 5; ++round) {
    const std::clock_t start = std::clock();
    feed(recognizer, samples, chunk);
    recognizer.finish();
    least = std::min(least, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return least;
}

double bytes_in_use() { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); }

void measure(const char* model_name, const char* file) {
  const bakis::Model model = bakis::Model::load(model_name);
  const std::vector<float> samples = bakis::read_audio(file, model.sample_rate());
  const std::size_t second = model.sample_rate();
  bakis::Recognizer recognizer(model);
  const double whole = least_seconds(recognizer, samples, samples.size());
  const double chunked = least_seconds(recognizer, samples, second / 50);

  // Each stream hears another 10 s, and keeps the room that its longest utterance needed.
  constexpr std::size_t kStreams = 40;
  const std::size_t length = std::min(10 * second, samples.size());
  const double before = bytes_in_use();
  std::vector<bakis::Recognizer> streams;
  streams.reserve(kStreams);
  for (std::size_t n = 0; n < kStreams; ++n) {
    streams.push_back(recognizer.clone());
    feed(streams.back(),
         std::span(samples).subspan(n * (samples.size() - length) / kStreams, length), second / 50);
  }
  fmt::print("{{\"whole\": {}, \"chunked\": {}, \"stream_bytes\": {:.0f}}}\n", whole, chunked,
             (bytes_in_use() - before) / kStreams);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw bakis::Error("usage: bench_library MODEL AUDIO");
  measure(argv[1], argv[2]);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
