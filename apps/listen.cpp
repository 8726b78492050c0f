#include "cli/console.hpp"
#include "live/level_meter.hpp"
#include "live/microphone.hpp"
#include "live/utterance_saver.hpp"
#include "recognition/options.hpp"
#include "recognition/output.hpp"
#include "subcommands.hpp"

namespace bakis::app {
namespace {

struct ListenArguments {
  MicrophoneArguments microphone;
  RecognitionArguments recognition;
  bool json = false;
  bool partials = false;
  bool once = false;
  std::optional<double> timeout;
  std::filesystem::path save_folder;
  std::string speaker = "me";
};

std::optional<UtteranceSaver> make_saver(const ListenArguments& arguments) {
  if (arguments.save_folder.empty()) return std::nullopt;
  return UtteranceSaver(arguments.save_folder, arguments.speaker);
}

/// One run of the command. The microphone opens last, once nothing else can fail.
class Listener {
 public:
  explicit Listener(const ListenArguments& arguments)
      : arguments_(arguments),
        recognizer_(arguments.recognition.recognizer()),
        saver_(make_saver(arguments)),
        microphone_(arguments.microphone),
        meter_(microphone_.format()),
        history_(microphone_.format()) {}

  int run() {
    recognizer_.start(microphone_.format());
    if (on_terminal())
      print_note(fmt::format("Listening to '{}'. Ctrl-C stops.", microphone_.name()));
    while (!answered() && !stop_requested() && !timed_out()) hear(microphone_.read());
    if (answered()) return *once_status_;

    const bool cut_off = timed_out();
    if (cut_off && arguments_.once) {
      print_error(fmt::format("nothing was recognized within {} s", *arguments_.timeout));
      return kNothingRecognized;
    }
    if (cut_off) recognizer_.mark_gap();  // half a number must not pass for a whole one
    history_.finish();
    std::vector<Result> rest = recognizer_.finish();
    if (cut_off && !rest.empty() && rest.back().status == Status::rejected) {
      rest.back().reason = "cut off by the timeout";
    }
    report(rest);
    return once_status_.value_or(arguments_.once ? kNothingRecognized : kSuccess);
  }

 private:
  bool answered() const { return once_status_.has_value(); }
  bool timed_out() const {
    return arguments_.timeout && microphone_.seconds() - last_recognized_ >= *arguments_.timeout;
  }

  void hear(const Microphone::Chunk& chunk) {
    if (chunk.after_gap) {
      recognizer_.mark_gap();
      // Gaps come in runs, and one line a second is enough.
      if (microphone_.seconds() > last_gap_ + 1) print_error("input overflow: some sound was lost");
      last_gap_ = microphone_.seconds();
    }
    if (saver_) history_.push(chunk.samples);
    meter_.hear(chunk.samples);
    report(recognizer_.push(chunk.samples));
    if (!answered() && meter_.is_due()) show_partial();
  }

  void show_partial() {
    const Result partial = arguments_.partials || on_terminal() ? recognizer_.partial() : Result();
    if (arguments_.partials && partial.text() != partial_text_) {
      partial_text_ = partial.text();
      print(json_partial_line(partial));
      flush_output();
    }
    meter_.show(partial.written());
  }

  void report(const std::vector<Result>& results) {
    for (const Result& result : results) {
      if (result.status == Status::no_speech || answered()) continue;
      const bool recognized = result.status == Status::recognized;
      if (saver_) saver_->save(result, history_);
      if (recognized || !arguments_.once) {
        print(arguments_.json ? json_line(result, "") : text_lines(as_answer(result), "", false));
        flush_output();
      }
      if (!recognized && (arguments_.once || !arguments_.json))
        print_note(rejection_note(result, ""));
      if (recognized) last_recognized_ = microphone_.seconds();
      if (arguments_.once) once_status_ = recognized ? kSuccess : kNothingRecognized;
      partial_text_.clear();
    }
  }

  /// A script that asks for a PIN gets the PIN, without an <unk> for "um" or "my number is".
  Result as_answer(Result result) const {
    if (arguments_.once && arguments_.recognition.is_constrained()) {
      std::erase_if(result.words, [](const Word& word) { return word.text == kUnknownWord; });
    }
    return result;
  }

  const ListenArguments& arguments_;
  Recognizer recognizer_;
  std::optional<UtteranceSaver> saver_;
  Microphone microphone_;
  LevelMeter meter_;
  AudioHistory history_;
  std::string partial_text_;
  double last_recognized_ = 0;
  double last_gap_ = -1;
  std::optional<ExitStatus> once_status_;
};

}  // namespace

void add_listen(Command& bakis) {
  Command& command = bakis.subcommand("listen", "Recognize speech from the microphone");
  command.details = "Prints each utterance as it ends. Nothing is recorded unless --save is given.";
  auto& arguments = command.make<ListenArguments>();
  arguments.microphone.declare(command);
  command.flag("--once", arguments.once,
               "Print one result and exit; on a rejection or timeout, print nothing and exit 3");
  command.option("--timeout", "SECONDS", arguments.timeout, "Stop after this long without a result")
      .range(0);
  command.choice("--format", arguments.json, {{"text", false}, {"json", true}},
                 "How to print results");
  command.flag("--partial", arguments.partials, "With --format json, print the words so far too");
  command.option("--save", "DIR", arguments.save_folder,
                 "Keep each utterance as WAV, with a manifest");
  command.option("--speaker", "NAME", arguments.speaker, "The speaker in that manifest");
  arguments.recognition.declare(command);
  arguments.recognition.given.segment = true;

  command.example("bakis listen", "Print digit strings until Ctrl-C");
  command.example("pin=$(bakis listen --once --length 4 --timeout 10)",
                  "Ask for a PIN in a script");
  command.example("bakis listen --format json --partial | my-program", "Feed another program");
  command.run = [&arguments] {
    if (arguments.partials && !arguments.json) throw UsageError("--partial needs --format json");
    catch_stop_requests();
    return Listener(arguments).run();
  };
}

}  // namespace bakis::app
