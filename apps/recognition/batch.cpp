#include "recognition/batch.hpp"

#include <fmt/core.h>

#include "bakis/support/error.hpp"
#include "bakis/support/matrix.hpp"
#include "bakis/support/parallel.hpp"
#include "cli/console.hpp"
#include "cli/ordered_output.hpp"
#include "cli/progress.hpp"

namespace bakis::app {
namespace {

class Batch {
 public:
  Batch(const Corpus& inputs, const BatchOptions& options) : inputs_(inputs), options_(options) {}

  bool all_worked() const { return all_worked_; }

  void process(int item, Recognizer& recognizer) {
    Result all_words;
    try {
      recognize(inputs_[item], recognizer, [&](const Result& result) {
        if (options_.format != ResultFormat::tsv) return report(item, result);
        all_words.words.insert(all_words.words.end(), result.words.begin(), result.words.end());
      });
      if (options_.format == ResultFormat::tsv)
        emit(item, tsv_line({&all_words, 1}, inputs_[item].name));
    } catch (const OutputError&) {
      throw;
    } catch (const Error& error) {
      output_.write(item, [this, error] {
        all_worked_ = false;
        print_error(error.what());
      });
    }
    if (inputs_.size() > 1 && on_terminal()) {
      output_.write(item, [this, item] { progress_.update("files", item + 1, count(inputs_)); });
    }
    output_.finish(item);
  }

 private:
  void recognize(const Utterance& input, Recognizer& recognizer,
                 const std::function<void(const Result&)>& on_result) const {
    if (input.start_seconds == 0 && !input.end_seconds) {
      AudioReader reader(input.audio, options_.reading);
      return recognizer.recognize(reader, on_result);
    }
    if (options_.reading.channel) {
      throw Error(fmt::format("{}: --channel does not work on part of a recording", input.origin));
    }
    const int rate = recognizer.model().sample_rate();
    for (const Result& result : recognizer.recognize(read_audio(input, rate), {rate}))
      on_result(result);
  }

  void report(int item, const Result& result) {
    const std::string& name = inputs_[item].name;
    if (options_.format == ResultFormat::json) return emit(item, json_line(result, name));
    if (options_.format == ResultFormat::ctm) {
      return emit(item, ctm_lines(result.words, name, options_.reading.channel.value_or(0) + 1));
    }
    const std::string_view shown = options_.with_names ? std::string_view(name) : "";
    emit(item, text_lines(result, shown, options_.with_times));
    if (result.status == Status::rejected) {
      output_.write(item, [note = rejection_note(result, shown)] { print_note(note); });
    } else if (result.status == Status::no_speech && shown.empty()) {
      output_.write(item, [] { print_note("no speech"); });
    }
  }

  void emit(int item, std::string lines) {
    output_.write(item, [this, lines = std::move(lines)] {
      print(lines);
      if (inputs_.size() == 1) flush_output();  // it may be a live stream
    });
  }

  const Corpus& inputs_;
  const BatchOptions& options_;
  OrderedOutput output_;
  Progress progress_;
  bool all_worked_ = true;
};

}  // namespace

bool recognize_batch(const Corpus& inputs, Recognizer recognizer, const BatchOptions& options) {
  const int threads = std::min(count(inputs), thread_count(options.threads));
  std::vector<Recognizer> recognizers;
  recognizers.push_back(std::move(recognizer));
  while (count(recognizers) < threads) recognizers.push_back(recognizers.front().clone());

  Batch batch(inputs, options);
  parallel_for(count(inputs), threads,
               [&](int item, int worker) { batch.process(item, recognizers[worker]); });
  return batch.all_worked();
}

}  // namespace bakis::app
