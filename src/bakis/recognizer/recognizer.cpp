#include "bakis/recognizer/recognizer.hpp"

#include "bakis/frontend/audio_file.hpp"
#include "bakis/recognizer/decision/segmenter.hpp"
#include "bakis/support/error.hpp"

namespace bakis {

/// Samples go through the converter, the observer and the segmenter, in blocks of a good size.
class Recognizer::Stream {
 public:
  explicit Stream(const std::shared_ptr<const Task>& task)
      : model_(task->model),
        observer_(model_.data().features, model_.scorer()),
        segmenter_(task, observer_),
        rate_(task->model.sample_rate()) {}

  Segmenter& segmenter() { return segmenter_; }

  void start(const AudioFormat& format) {
    if (!converter_ || under_way_ || format != format_) converter_ = AudioConverter(format, rate_);
    format_ = format;
    under_way_ = false;
  }

  std::vector<Result> push(std::span<const float> samples) {
    begin_if_needed();
    samples_taken_ += static_cast<double>(samples.size());
    std::vector<Result> results;
    const auto block =
        static_cast<std::size_t>(kLargestBlock * format_.sample_rate) * format_.channels;
    for (std::size_t first = 0; first < samples.size(); first += block) {
      observe(converter_->push(samples.subspan(first, std::min(block, samples.size() - first))),
              false, results);
    }
    any_result_ = any_result_ || !results.empty();
    return results;
  }

  std::vector<Result> finish() {
    begin_if_needed();
    std::vector<Result> results;
    observe(converter_->finish(), true, results);
    segmenter_.finish(results);
    if (results.empty() && !any_result_) results.emplace_back().end = seconds_taken();
    for (Result& result : results) {  // the last row may reach past the last sample
      result.end = std::min(result.end, seconds_taken());
      for (Word& word : result.words) word.end = std::min(word.end, seconds_taken());
    }
    under_way_ = false;
    return results;
  }

  Result partial() { return under_way_ ? segmenter_.partial() : Result(); }

  void mark_gap() {
    begin_if_needed();
    segmenter_.mark_gap(seconds_taken());
  }

 private:
  // In seconds. Small blocks waste the vectors' width, and large ones memory.
  static constexpr double kSmallestBlock = 0.16;
  static constexpr double kLargestBlock = 0.96;

  double seconds_taken() const { return samples_taken_ / format_.channels / format_.sample_rate; }

  void begin_if_needed() {
    if (!converter_) throw Error("call start() with the format of the samples first");
    if (std::exchange(under_way_, true)) return;
    held_.clear();
    observer_.reset();
    segmenter_.reset();
    samples_taken_ = 0;
    any_result_ = false;
  }

  void observe(std::span<const float> samples, bool last, std::vector<Result>& results) {
    const bool enough =
        last || count(held_) + count(samples) >= kSmallestBlock * rate_ || segmenter_.impatient();
    if (!enough || !held_.empty()) {
      held_.insert(held_.end(), samples.begin(), samples.end());
      samples = held_;
    }
    if (!enough) return;
    observer_.push(samples, last);
    held_.clear();
    segmenter_.advance(results);
  }

  Model model_;  // keeps the scorer, which outlasts any one task
  Observer observer_;
  Segmenter segmenter_;
  int rate_;
  AudioFormat format_;
  std::optional<AudioConverter> converter_;
  std::vector<float> held_;
  double samples_taken_ = 0;
  bool under_way_ = false;
  bool any_result_ = false;
};

Recognizer::Recognizer(const Model& model, const RecognizerOptions& options)
    : stream_(std::make_unique<Stream>(std::make_shared<Task>(model, options))) {}
Recognizer::Recognizer(std::unique_ptr<Stream> stream) : stream_(std::move(stream)) {}
Recognizer::~Recognizer() = default;
Recognizer::Recognizer(Recognizer&&) noexcept = default;
Recognizer& Recognizer::operator=(Recognizer&&) noexcept = default;

Recognizer Recognizer::clone() const {
  return Recognizer(std::make_unique<Stream>(stream_->segmenter().task()));
}
const Model& Recognizer::model() const { return stream_->segmenter().task()->model; }

void Recognizer::start(const AudioFormat& format) { stream_->start(format); }
std::vector<Result> Recognizer::push(std::span<const float> samples) {
  return stream_->push(samples);
}
std::vector<Result> Recognizer::finish() { return stream_->finish(); }
Result Recognizer::partial() const { return stream_->partial(); }
void Recognizer::mark_gap() { stream_->mark_gap(); }

void Recognizer::set_grammar(const std::optional<Grammar>& grammar) {
  const Task& task = *stream_->segmenter().task();
  RecognizerOptions options = task.options;
  options.segment = options.segment.value_or(!task.constraint);
  options.grammar = grammar;
  options.length.reset();
  options.language_model.clear();
  options.forward_scores = false;
  stream_->segmenter().set_task(std::make_shared<Task>(task.model, options));
}

std::vector<Result> Recognizer::recognize(std::span<const float> samples,
                                          const AudioFormat& format) {
  start(format);
  std::vector<Result> results = push(samples);
  std::ranges::move(finish(), std::back_inserter(results));
  return results;
}

std::vector<Result> Recognizer::recognize(const std::filesystem::path& file) {
  AudioReader reader(file);
  std::vector<Result> results;
  recognize(reader, [&](const Result& result) { results.push_back(result); });
  return results;
}

void Recognizer::recognize(AudioReader& reader,
                           const std::function<void(const Result&)>& on_result) {
  start(reader.format());
  for (auto samples = reader.read(); !samples.empty(); samples = reader.read()) {
    for (const Result& result : push(samples)) on_result(result);
  }
  for (const Result& result : finish()) on_result(result);
}

}  // namespace bakis
