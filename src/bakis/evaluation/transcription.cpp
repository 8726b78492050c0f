#include "bakis/evaluation/transcription.hpp"

#include <algorithm>
#include <ctime>
#include <optional>
#include <span>

#include "bakis/corpora/augment.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/matrix.hpp"
#include "bakis/support/parallel.hpp"
#include "bakis/support/random.hpp"

namespace bakis {
namespace {

double thread_cpu_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

std::vector<std::string> words_of(std::span<const Result> results) {
  std::vector<std::string> words;
  for (const Result& result : results) {
    for (const Word& word : result.words) words.push_back(word.text);
  }
  return words;
}

std::vector<std::string> best_guess_of(std::span<const Result> results) {
  std::vector<std::string> words;
  for (const Result& result : results) {
    const auto guess = result.best_guess.empty() ? words_of({&result, 1}) : result.best_guess;
    words.insert(words.end(), guess.begin(), guess.end());
  }
  return words;
}

/// With `whole_phrases`, one word under the threshold takes its whole utterance with it.
Candidates candidates_of(std::span<const Result> results, bool whole_phrases) {
  Candidates candidates;
  for (const Result& result : results) {
    std::vector<double> confidences;
    for (const Word& word : result.words) {
      if (word.text == kUnknownWord) continue;
      candidates.words.push_back(word);
      confidences.push_back(word.confidence);
    }
    if (confidences.empty()) continue;
    const auto [lowest, highest] = std::minmax_element(confidences.begin(), confidences.end());
    candidates.last_accepted =
        std::max(candidates.last_accepted, whole_phrases ? *lowest : *highest);
  }
  return candidates;
}

/// One thread's recognizers.
struct Transcriber {
  Recognizer recognizer;
  Recognizer lenient;  ///< the same with a threshold of 0
  const RecognizerOptions* options;

  AudioFormat format() const { return {.sample_rate = recognizer.model().sample_rate()}; }

  Hypothesis hear(std::span<const float> samples) {
    Hypothesis heard{.audio_seconds = static_cast<double>(samples.size()) / format().sample_rate};
    const double start = thread_cpu_seconds();
    std::vector<Result> results = recognizer.recognize(samples, format());
    heard.cpu_seconds = thread_cpu_seconds() - start;
    heard.words = words_of(results);
    if (!options->spot) heard.best_guess = best_guess_of(results);

    // A rejected word loses its confidence, and one that is not spotted leaves no trace at all.
    if (heard.words != heard.best_guess || options->spot)
      results = lenient.recognize(samples, format());
    heard.candidates = candidates_of(results, options->length || options->grammar);
    return heard;
  }

  /// `random` is a copy, so that a file gets the same stretch of noise at every ratio.
  std::vector<std::string> hear_in_noise(std::vector<float> samples, std::span<const float> noise,
                                         double snr_db, Random random) {
    add_noise(samples, noise, snr_db, random);
    return words_of(recognizer.recognize(samples, format()));
  }
};

std::vector<std::vector<float>> read_noises(const Corpus& recordings, int sample_rate) {
  std::vector<std::vector<float>> noises;
  for (const Utterance& recording : recordings) {
    const std::vector<float>& noise = noises.emplace_back(read_audio(recording, sample_rate));
    if (std::all_of(noise.begin(), noise.end(), [](float sample) { return sample == 0; })) {
      throw Error(recording.audio.string() + ": is silent, so it cannot serve as noise");
    }
  }
  return noises;
}

/// A number for a name that is the same on every machine, unlike std::hash.
std::uint64_t stream_of(const std::string& name) {
  std::uint64_t stream = 0;
  for (const char letter : name) stream = stream * 257 + static_cast<unsigned char>(letter);
  return stream;
}

}  // namespace

std::vector<Hypothesis> transcribe(const Corpus& corpus, const Model& model,
                                   const RecognizerOptions& options, const NoiseOptions& noise,
                                   int threads) {
  RecognizerOptions lenient_options = options;
  lenient_options.threshold = 0;
  const Recognizer recognizer(model, options);
  const Recognizer lenient(model, lenient_options);
  const int rate = model.sample_rate();
  const auto noises = read_noises(noise.recordings, rate);

  std::vector<std::optional<Transcriber>> transcribers(thread_count(threads));
  std::vector<Hypothesis> hypotheses(corpus.size());
  parallel_for(count(corpus), threads, [&](int item, int worker) {
    std::optional<Transcriber>& own = transcribers[worker];
    if (!own) own = {recognizer.clone(), lenient.clone(), &options};
    std::vector<float> samples;
    try {
      samples = read_audio(corpus[item], rate);
    } catch (const Error& error) {
      hypotheses[item].failure = error.what();
      return;
    }
    hypotheses[item] = own->hear(samples);
    if (noise.snrs_db.empty()) return;

    Random random(noise.seed, stream_of(corpus[item].name));
    std::vector<float> synthetic;
    if (noises.empty()) synthetic = synthetic_noise(std::max(count(samples), rate), rate, random);
    const std::vector<float>& added = noises.empty() ? synthetic : random.pick(noises);
    for (const double snr_db : noise.snrs_db) {
      hypotheses[item].in_noise.push_back(own->hear_in_noise(samples, added, snr_db, random));
    }
  });
  return hypotheses;
}

}  // namespace bakis
