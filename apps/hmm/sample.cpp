#include "cli/console.hpp"
#include "hmm/inputs.hpp"

namespace bakis::app {
namespace {

struct HmmSampleArguments {
  std::filesystem::path model;
  std::optional<int> length;
  int sequences = 1;
  std::uint64_t seed = 0;
  bool states = false;
};

int sample_hmm(const HmmSampleArguments& arguments) {
  const hmm::Model model = hmm::read_model(arguments.model);
  const hmm::Sampler sampler(model, arguments.length);
  Random random(arguments.seed);
  for (int n = 0; n < arguments.sequences; ++n) {
    const hmm::Sample drawn = sampler(random);
    if (arguments.states) print("# " + state_names(model, drawn.states, false) + "\n");
    for (int t = 0; t < drawn.observations.rows(); ++t) {
      print((t > 0 ? " " : "") + hmm::frame_text(model, drawn.observations.row(t)));
    }
    print("\n");
  }
  return kSuccess;
}

}  // namespace

void add_hmm_sample(Command& parent) {
  Command& command = parent.subcommand("sample", "Draw sequences from a model, one a line");
  auto& arguments = command.make<HmmSampleArguments>();
  command.positional("MODEL", arguments.model, "A model in JSON").required();
  command.option("--length", "T", arguments.length, "Frames in each")
      .range(1)
      .shown_default("until a state with no transitions");
  command.option("--count", "N", arguments.sequences, "How many sequences").range(1);
  command.option("--seed", "N", arguments.seed, "The same seed gives the same sequences");
  command.flag("--states", arguments.states, "Print the hidden states in a comment above each");
  command.example("bakis hmm sample urns.json --length 100 --count 20", "Make data to fit");
  command.run = [&arguments] { return sample_hmm(arguments); };
}

}  // namespace bakis::app
