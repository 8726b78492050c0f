#include "bakis/training/adapt.hpp"

#include "bakis/support/files.hpp"
#include "cli/progress.hpp"
#include "subcommands.hpp"
#include "training_options.hpp"

namespace bakis::app {
namespace {

struct AdaptArguments {
  std::vector<std::filesystem::path> sets;
  std::filesystem::path output;
  std::string model{Model::kDefault};
  int threads = 0;
};

int adapt_model(const AdaptArguments& arguments) {
  check_writable(arguments.output);
  const Model model = Model::load(arguments.model);
  Progress progress(Progress::OffTerminal::stage_names);
  const TrainingOptions options{.threads = arguments.threads, .log = progress.training_log()};
  adapt(model, read_sets(arguments.sets), options).save(arguments.output);
  options.log.note("saved " + arguments.output.string());
  return kSuccess;
}

}  // namespace

void add_adapt(Command& bakis) {
  Command& command = bakis.subcommand("adapt", "Fit a model to one speaker or room");
  auto& arguments = command.make<AdaptArguments>();
  command.details =
      "Two recordings of each word are enough. The new model has the same words as the old one.";
  command.positional("SET", arguments.sets, "Transcribed recordings: a manifest or a folder")
      .required();
  command.option("-o,--output", "FILE", arguments.output, "The adapted model").required();
  command.option("--model", "NAME|FILE", arguments.model, "The model to start from");
  command.option("--threads", "N", arguments.threads, "0 uses all cores").range(0, 1024);
  command.example("bakis adapt my-digits.tsv -o mine.bakis", "Fit the built-in model to a voice");
  command.example("bakis adapt kitchen --model home.bakis -o kitchen.bakis",
                  "Fit your own model to another room");
  command.run = [&arguments] { return adapt_model(arguments); };
}

}  // namespace bakis::app
