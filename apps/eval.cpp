#include <fmt/core.h>

#include <set>

#include "bakis/evaluation/evaluate.hpp"
#include "bakis/support/files.hpp"
#include "cli/console.hpp"
#include "cli/progress.hpp"
#include "recognition/options.hpp"
#include "report/output_file.hpp"
#include "report/page.hpp"
#include "report/plots.hpp"
#include "report/text_report.hpp"
#include "subcommands.hpp"
#include "training_options.hpp"

namespace bakis::app {
namespace {

struct EvalArguments {
  std::vector<std::filesystem::path> sets;
  bool json = false;
  bool details = false;
  bool show_errors = false;
  std::filesystem::path report;
  std::filesystem::path plots;
  int threads = 0;

  std::filesystem::path hypotheses;
  std::filesystem::path rival_hypotheses;
  std::string rival_model;
  std::vector<double> snrs_db;
  std::filesystem::path noise;
  std::optional<int> folds;
  TrainingArguments training;
  RecognitionArguments recognition;
  std::string training_option;  ///< the name of one that was given
  std::string recognition_option;
};

/// Declares shared options, and has each one that is given, but for --model, leave its name.
template <class Shared>
void declare_watched(Command& command, Shared& shared, std::string& given) {
  const std::size_t first = command.options.size();
  shared.declare(command);
  for (std::size_t i = first; i < command.options.size(); ++i) {
    Option& option = command.options[i];
    if (option.names == "--model") continue;
    option.store = [&given, name = option.names, store = option.store](const std::string& text) {
      given = name;
      store(text);
    };
  }
}

void check_eval_usage(const EvalArguments& arguments) {
  const auto refuse = [](bool wrong, const std::string& message) {
    if (wrong) throw UsageError(message);
  };
  const bool has_hypotheses = !arguments.hypotheses.empty();
  refuse(has_hypotheses && arguments.folds, "give only one of --hypotheses and --cross-validate");
  refuse(has_hypotheses && !arguments.snrs_db.empty(), "give only one of --hypotheses and --snr");
  refuse(arguments.folds && !arguments.recognition.model.empty(),
         "--cross-validate trains its own models, so it takes no --model");
  refuse(!arguments.training_option.empty() && !arguments.folds,
         arguments.training_option + " needs --cross-validate");
  refuse(!arguments.recognition_option.empty() && has_hypotheses && arguments.rival_model.empty(),
         arguments.recognition_option + " cannot change finished --hypotheses");
  refuse(!arguments.noise.empty() && arguments.snrs_db.empty(), "--test-noise needs --snr");
  refuse(!arguments.rival_hypotheses.empty() && !arguments.rival_model.empty(),
         "give only one of --compare and --compare-model");
}

/// Named after their files, or by their paths if that would not tell them apart.
std::vector<TestSet> read_test_sets(const std::vector<std::filesystem::path>& paths) {
  std::set<std::string> stems;
  for (const auto& path : paths) stems.insert(path.stem());
  const bool stems_will_do = stems.size() == paths.size() && !stems.contains("");
  std::vector<TestSet> sets;
  sets.reserve(paths.size());
  for (const auto& path : paths)
    sets.push_back({stems_will_do ? path.stem() : path, read_corpus(path)});
  return sets;
}

Corpus read_noise(const std::filesystem::path& path) {
  const std::filesystem::path extension = path.extension();
  if (std::filesystem::is_directory(path) || extension == ".tsv" || extension == ".csv") {
    return read_corpus(path);
  }
  return {{.name = path, .audio = path, .speaker = "", .words = {}, .origin = ""}};
}

Evaluation run_evaluation(const EvalArguments& arguments) {
  const RecognizerOptions recognition = arguments.recognition.options();
  const auto from_file = [](const std::filesystem::path& file) {
    return System{file, HypothesisFile{file}};
  };
  const auto from_model = [&](const std::string& name) {
    return System{name, ModelRun{Model::load(name), recognition}};
  };
  const std::vector<TestSet> sets = read_test_sets(arguments.sets);
  EvaluationOptions options{.noise = {.snrs_db = arguments.snrs_db}, .threads = arguments.threads};
  if (!arguments.noise.empty()) options.noise.recordings = read_noise(arguments.noise);
  if (!arguments.rival_hypotheses.empty()) options.rival = from_file(arguments.rival_hypotheses);
  if (!arguments.rival_model.empty()) options.rival = from_model(arguments.rival_model);

  const std::string& model = arguments.recognition.model;
  if (arguments.folds) {
    Progress progress;
    CrossValidation validation{*arguments.folds, arguments.training.options(), recognition};
    validation.training.log = progress.training_log();
    return evaluate(sets, {fmt::format("{}-fold cross-validation", validation.folds), validation},
                    options);
  }
  if (!arguments.hypotheses.empty()) {
    if (!model.empty()) options.vocabulary = Model::load(model).words();
    return evaluate(sets, from_file(arguments.hypotheses), options);
  }
  return evaluate(sets, from_model(model.empty() ? std::string(Model::kDefault) : model), options);
}

int evaluate_sets(const EvalArguments& arguments) {
  check_eval_usage(arguments);
  if (!arguments.report.empty()) check_output_file(arguments.report, ".html");
  if (!arguments.plots.empty()) {
    std::error_code error;
    std::filesystem::create_directories(arguments.plots, error);
    if (error) throw Error(fmt::format("{}: {}", arguments.plots.string(), error.message()));
  }
  const Evaluation evaluation = run_evaluation(arguments);

  for (const std::string& failure : evaluation.failures) print_error(failure);
  if (!arguments.report.empty()) write_file(arguments.report, report_page(evaluation));
  if (!arguments.plots.empty()) {
    for (const auto& [name, svg] : draw_plots(evaluation)) {
      write_file(arguments.plots / (name + ".svg"), svg);
    }
  }
  if (arguments.json) {
    print(to_json(evaluation) + '\n');
  } else {
    if (arguments.show_errors) print(wrong_strings_text(evaluation));
    if (arguments.details) print(details_text(evaluation));
    print(summary_text(evaluation));
  }
  return evaluation.failures.empty() ? kSuccess : kFailure;
}

}  // namespace

void add_eval(Command& bakis) {
  Command& command = bakis.subcommand("eval", "Measure errors on transcribed recordings");
  auto& arguments = command.make<EvalArguments>();
  command.positional("SET", arguments.sets, "A manifest, or a folder in a known layout").required();
  command.choice("--format", arguments.json, {{"text", false}, {"json", true}},
                 "Output; json holds every figure");
  command.flag("--details", arguments.details,
               "Add tables by speaker, length, word and confidence");
  command.flag("--show-errors", arguments.show_errors,
               "Align each wrong string with its transcript");
  command.option("--report", "FILE.html", arguments.report, "Write a page with plots and audio");
  command.option("--plots", "DIR", arguments.plots, "Write the page's plots as SVG files");
  command.option("--threads", "N", arguments.threads, "0 uses all cores").range(0, 1024);

  command.heading("Experiments");
  command.option("--hypotheses", "FILE", arguments.hypotheses,
                 "Score a recognizer's output, in tsv or NIST trn, instead of a model");
  command.option("--compare", "FILE", arguments.rival_hypotheses,
                 "Test for a difference from these hypotheses");
  command.option("--compare-model", "NAME|FILE", arguments.rival_model,
                 "Test for a difference from this model");
  command.option("--snr", "DB,...", arguments.snrs_db, "Score again with noise at each ratio")
      .range(-60, 120);
  command.option("--test-noise", "SET|AUDIO", arguments.noise,
                 "The noise for --snr; synthetic otherwise");
  command
      .option("--cross-validate", "FOLDS", arguments.folds,
              "Train on the sets, holding out each fold of speakers in turn")
      .range(2);
  declare_watched(command, arguments.recognition, arguments.recognition_option);
  declare_watched(command, arguments.training, arguments.training_option);
  arguments.recognition.model.clear();  // so that one that is given can be told from the default

  command.example("bakis eval dev.tsv --show-errors", "Error rates, and each wrong string");
  command.example("bakis eval dev.tsv --snr 20,10,0 --report dev.html", "A page, with noise tests");
  command.example("bakis eval dev.tsv --compare kaldi.trn", "Is the difference more than chance?");
  command.example("bakis eval all.tsv --cross-validate 5 --recipe gmm", "Score a recipe");
  command.run = [&arguments] { return evaluate_sets(arguments); };
}

}  // namespace bakis::app
