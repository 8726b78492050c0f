#include "bakis/support/files.hpp"
#include "cli/console.hpp"
#include "hmm/inputs.hpp"

namespace bakis::app {
namespace {

struct HmmFitArguments : HmmArguments {
  std::filesystem::path output;
  hmm::FitOptions options;
};

int fit_hmm(const HmmFitArguments& arguments) {
  check_writable(arguments.output);
  HmmInputs inputs(arguments);
  hmm::FitOptions options = arguments.options;
  options.on_pass = [&](int pass, double log_likelihood) {
    const std::string score = hmm_number(log_likelihood, arguments.json);
    print(arguments.json ? fmt::format("{{\"pass\": {}, \"log_likelihood\": {}}}\n", pass, score)
                         : fmt::format("pass {}\t{}\n", pass, score));
    flush_output();
  };
  const hmm::FitReport report = hmm::fit(inputs.model, inputs.sequences, options);
  hmm::write_model(inputs.model, arguments.output);

  const bool converged = report.stop == hmm::Stop::converged;
  if (arguments.json) {
    print(fmt::format("{{\"stop\": \"{}\"}}\n", converged ? "converged" : "pass_limit"));
  } else {
    print(converged ? "converged\n" : "stopped at the limit of passes, not converged\n");
  }
  for (const int n : report.impossible) {
    print_error(inputs.places[n] + ": left out, since it is impossible under the model");
  }
  return report.impossible.empty() ? kSuccess : kFailure;
}

}  // namespace

void add_hmm_fit(Command& parent) {
  Command& command = parent.subcommand("fit", "Re-estimate a model from sequences");
  command.details =
      "MODEL is the first guess. Its shape, ties and zeros are kept. States that start out alike "
      "stay alike, so make their emissions differ a little.";
  auto& arguments = command.make<HmmFitArguments>();
  hmm::FitOptions& options = arguments.options;
  options.threads = 0;
  arguments.declare(command);
  command.option("-o,--output", "FILE", arguments.output, "Where to write the fitted model")
      .required();
  command.choice("--method", options.method,
                 {{"baum-welch", hmm::Training::baum_welch}, {"viterbi", hmm::Training::viterbi}},
                 "Learn from every path, or from the best alone");
  command.option("--passes", "N", options.max_passes, "The most passes").range(1);
  command
      .option("--tolerance", "NATS", options.tolerance,
              "Stop when a pass gains less than this a frame")
      .range(0);
  command
      .option("--floor", "P", options.probability_floor, "The least probability that is not zero")
      .range(0, 1);
  command.option("--variance-floor", "V", options.variance_floor, "The least variance")
      .range(0)
      .shown_default("a millionth of the data's");
  command.option("--components", "N", options.components, "Grow each Gaussian mixture to this size")
      .range(1);
  command.option("--threads", "N", options.threads, "How many to use")
      .range(0, 1024)
      .shown_default("every core");
  command.example("bakis hmm fit guess.json draws.txt -o fitted.json", "Improve a first guess");
  command.run = [&arguments] { return fit_hmm(arguments); };
}

}  // namespace bakis::app
