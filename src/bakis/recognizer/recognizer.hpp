#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "bakis/frontend/audio_converter.hpp"
#include "bakis/recognizer/grammar.hpp"
#include "bakis/recognizer/model.hpp"
#include "bakis/recognizer/result.hpp"

namespace bakis {

class AudioReader;

/// A number of words, both ends included.
struct Length {
  int shortest = 1;
  int longest = 1;
};

enum class Check { none, luhn };

/// How long a silence ends an utterance, in seconds.
struct Waits {
  double complete = 0.18;   ///< no word can follow
  double open = 0.65;       ///< the words so far are a whole phrase, but more may follow
  double incomplete = 2.0;  ///< the grammar needs more words, or there was other speech
};

struct RecognizerOptions {
  /// Give at most one of these three. With none, any string of the model's words may be spoken.
  std::optional<Length> length = std::nullopt;  ///< {1, 1} is isolated-word recognition
  std::optional<Grammar> grammar = std::nullopt;
  std::filesystem::path language_model = {};  ///< an ARPA file

  /// Pronunciations of further words, for a model built from phones. A grammar or language model
  /// takes the words that it needs; otherwise all join the vocabulary.
  std::filesystem::path lexicon = {};
  /// Told of a language model's words that are left out for want of a pronunciation.
  std::function<void(std::string_view)> note = [](std::string_view) {};

  std::optional<double> language_weight = std::nullopt;  ///< the model's own by default
  Check check = Check::none;

  bool reject = true;
  /// Words less confident than this become <unk>. The model's own by default.
  std::optional<double> threshold = std::nullopt;
  /// Reports the model's words inside running speech, one result each, and nothing else.
  bool spot = false;

  /// Fills Result::alternatives with up to this many different word strings.
  int alternatives = 0;
  /// For isolated words: ranks and lists every word by P(O | word), summed over all paths.
  bool forward_scores = false;

  /// Whether pauses divide a stream into utterances. By default they do, unless there is a
  /// length or a grammar.
  std::optional<bool> segment = std::nullopt;
  Waits waits = {};

  /// In natural-log units. The model's own by default.
  std::optional<double> beam = std::nullopt;
  std::optional<double> insertion_penalty = std::nullopt;
};

/// Turns one stream of samples at a time into results. The same samples give the same results
/// however they are cut into chunks. Use each recognizer from one thread at a time. Every call
/// reports failure by throwing Error.
class Recognizer {
 public:
  explicit Recognizer(const Model& model = Model::load(), const RecognizerOptions& options = {});
  ~Recognizer();
  Recognizer(Recognizer&&) noexcept;
  Recognizer& operator=(Recognizer&&) noexcept;

  /// A recognizer for another stream, sharing this one's model and compiled grammar.
  Recognizer clone() const;
  const Model& model() const;

  /// Begins a stream, with times from zero, and forgets any earlier one.
  void start(const AudioFormat& format);
  /// Takes interleaved samples, and returns the utterances that ended in them.
  std::vector<Result> push(std::span<const float> samples);
  /// Ends the stream and returns what is left. A stream that held no utterance gives one result
  /// with Status::no_speech. The next push() begins a new stream in the same format.
  std::vector<Result> finish();

  /// The best words so far of the utterance under way, without confidences or rejection.
  Result partial() const;
  /// Says that samples were lost here. An utterance that this touches is rejected.
  void mark_gap();
  /// Applies from the utterance under way on. Without a grammar, any string may be spoken.
  void set_grammar(const std::optional<Grammar>& grammar);

  /// A whole stream: start(), push() and finish().
  std::vector<Result> recognize(std::span<const float> samples, const AudioFormat& format);
  std::vector<Result> recognize(const std::filesystem::path& file);
  /// Hands over each result as soon as its utterance ends.
  void recognize(AudioReader& reader, const std::function<void(const Result&)>& on_result);

 private:
  class Stream;
  explicit Recognizer(std::unique_ptr<Stream> stream);
  std::unique_ptr<Stream> stream_;
};

}  // namespace bakis
