#include <unistd.h>

#include <algorithm>

#include "recognition/batch.hpp"
#include "recognition/options.hpp"
#include "subcommands.hpp"

namespace bakis::app {
namespace {

struct RecognizeArguments {
  std::vector<std::filesystem::path> files;
  std::vector<std::filesystem::path> sets;
  BatchOptions batch;
  std::optional<int> channel;
  bool raw = false;
  std::optional<int> rate;
  std::optional<int> channels;
  std::optional<RawEncoding> encoding;
  RecognitionArguments recognition;
};

void check_recognize_usage(const RecognizeArguments& arguments) {
  if (arguments.files.empty() && arguments.sets.empty()) {
    throw UsageError("give audio files, - or --corpus SET (see 'bakis recognize --help')");
  }
  if (arguments.raw && !arguments.rate) throw UsageError("--raw needs --rate");
  if (!arguments.raw && (arguments.rate || arguments.channels || arguments.encoding)) {
    throw UsageError("--rate, --channels and --encoding need --raw; other audio has a header");
  }
  if (arguments.raw && !arguments.sets.empty())
    throw UsageError("give only one of --raw and --corpus");
  const auto from_stdin = std::count(arguments.files.begin(), arguments.files.end(), "-");
  if (from_stdin > 1) throw UsageError("standard input can be read only once");
  if (from_stdin == 1 && isatty(STDIN_FILENO) == 1) {
    throw UsageError("standard input is a terminal: pipe audio in, or use 'bakis listen'");
  }
}

Corpus recognize_inputs(const RecognizeArguments& arguments) {
  Corpus inputs(arguments.files.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    inputs[i].audio = arguments.files[i];
    inputs[i].name = arguments.files[i];
  }
  for (const std::filesystem::path& set : arguments.sets) {
    for (Utterance& utterance : read_corpus(set)) inputs.push_back(std::move(utterance));
  }
  return inputs;
}

int run_recognize(const RecognizeArguments& arguments) {
  check_recognize_usage(arguments);
  BatchOptions batch = arguments.batch;
  batch.with_names = arguments.files.size() > 1 || !arguments.sets.empty();
  if (arguments.channel) batch.reading.channel = *arguments.channel - 1;
  if (arguments.rate) {
    batch.reading.raw = {*arguments.rate, arguments.channels.value_or(1),
                         arguments.encoding.value_or(RawEncoding::s16le)};
  }
  Recognizer recognizer = arguments.recognition.recognizer();
  return recognize_batch(recognize_inputs(arguments), std::move(recognizer), batch) ? kSuccess
                                                                                    : kFailure;
}

}  // namespace

void add_recognize(Command& bakis) {
  Command& command =
      bakis.subcommand("recognize", "Recognize speech in files or on standard input");
  command.details =
      "Reads WAV, FLAC, Ogg, Opus, MP3, AIFF, SPHERE and more, of any length, and prints one "
      "result "
      "for each utterance. Under --isolated, --length or --grammar a file is one utterance, unless "
      "--segment is given.";
  auto& arguments = command.make<RecognizeArguments>();
  command.positional("FILE", arguments.files, "Audio files, or - for standard input");
  command.option("--corpus", "SET", arguments.sets, "Recognize the files of a manifest or folder");
  command.choice("--format", arguments.batch.format,
                 {{"text", ResultFormat::text},
                  {"tsv", ResultFormat::tsv},
                  {"json", ResultFormat::json},
                  {"ctm", ResultFormat::ctm}},
                 "How to print results");
  command.flag("--times", arguments.batch.with_times, "In text, show when each utterance was said");
  command
      .option("--channel", "N", arguments.channel, "Use only this channel: 1 is left, 2 is right")
      .range(1, kMostChannels);
  command.option("--threads", "N", arguments.batch.threads, "Files to work on at once")
      .range(0, 1024)
      .shown_default("all cores");

  command.heading("Audio with no header");
  command.flag("--raw", arguments.raw, "The input is bare samples");
  command.option("--rate", "HZ", arguments.rate, "Its sample rate")
      .range(kLowestSampleRate, kHighestSampleRate);
  command.option("--channels", "N", arguments.channels, "Its channels")
      .range(1, kMostChannels)
      .shown_default("1");
  command
      .choice("--encoding", arguments.encoding,
              {{"s16le", RawEncoding::s16le},
               {"s32le", RawEncoding::s32le},
               {"f32le", RawEncoding::f32le},
               {"mulaw", RawEncoding::mulaw},
               {"alaw", RawEncoding::alaw}},
              "Its samples")
      .shown_default("s16le");
  arguments.recognition.declare(command);

  command.example("bakis recognize call.wav", "Print the digits in a recording");
  command.example("bakis recognize --length 4 --format tsv pins/*.wav", "One PIN from each file");
  command.example("bakis recognize --channel 2 --times call.wav", "One side of a call, with times");
  command.example("ffmpeg -v error -i memo.m4a -f wav - | bakis recognize -", "Any other format");
  command.example("arecord -t raw -f S16_LE -r 8000 | bakis recognize - --raw --rate 8000",
                  "A live stream");
  command.run = [&arguments] { return run_recognize(arguments); };
}

}  // namespace bakis::app
