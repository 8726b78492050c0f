#include "bakis/recognizer/language/ngram.hpp"
#include "bakis/support/files.hpp"
#include "bakis/training/training_set.hpp"
#include "cli/progress.hpp"
#include "subcommands.hpp"
#include "training_options.hpp"

namespace bakis::app {
namespace {

struct TrainArguments {
  std::vector<std::filesystem::path> sets;
  std::filesystem::path output;
  std::filesystem::path lexicon;
  std::filesystem::path bigram;
  std::optional<double> threshold;
  int threads = 0;
  TrainingArguments training;
};

int train_model(const TrainArguments& arguments) {
  check_writable(arguments.output);
  if (!arguments.bigram.empty()) check_writable(arguments.bigram);
  Progress progress(Progress::OffTerminal::stage_names);
  TrainingOptions options = arguments.training.options();
  options.threads = arguments.threads;
  options.log = progress.training_log();
  options.threshold = arguments.threshold;
  options.lexicon = arguments.lexicon;
  const Corpus corpus = read_sets(arguments.sets);
  const Model model = train(corpus, options);
  model.save(arguments.output);
  if (!arguments.bigram.empty()) {
    std::vector<std::vector<std::string>> transcripts;
    for (const Utterance& utterance : corpus) transcripts.push_back(transcript(utterance, options));
    write_file(arguments.bigram, format_arpa(estimate_bigram(transcripts, model.words())));
  }
  options.log.note("saved " + arguments.output.string());
  return kSuccess;
}

}  // namespace

void add_train(Command& bakis) {
  Command& command = bakis.subcommand("train", "Make a model from transcribed recordings");
  auto& arguments = command.make<TrainArguments>();
  command.details =
      "Recordings may hold one word or many, and need no trimming or time marks. A recording with "
      "an empty transcript is an example of speech to reject, except to the few-takes recipe.";
  command.positional("SET", arguments.sets, "A manifest, or a folder in a known layout").required();
  command.option("-o,--output", "FILE", arguments.output, "The model to write").required();
  command.option("--lexicon", "FILE", arguments.lexicon,
                 "Build words from phones, with these pronunciations");
  command.option("--save-lm", "FILE", arguments.bigram,
                 "Also write a bigram of the transcripts, for --lm");
  command
      .option("--threshold", "P", arguments.threshold,
              "The model's default threshold of confidence")
      .range(0, 1);
  command.option("--threads", "N", arguments.threads, "0 uses all cores").range(0, 1024);
  arguments.training.declare(command);
  command.example("bakis train recordings.tsv -o mine.bakis",
                  "Train with the recipe that suits the data");
  command.example("bakis train fsdd/recordings --recipe classic -o fsdd.bakis",
                  "Train codebooks and discrete HMMs");
  command.run = [&arguments] { return train_model(arguments); };
}

}  // namespace bakis::app
