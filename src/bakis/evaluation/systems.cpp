#include "bakis/evaluation/systems.hpp"

#include <fmt/core.h>

#include "bakis/evaluation/folds.hpp"
#include "bakis/evaluation/hypothesis_file.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/files.hpp"
#include "bakis/support/matrix.hpp"
#include "bakis/support/text.hpp"

namespace bakis {
namespace {

struct SystemRunner {
  const Corpus& corpus;
  const NoiseOptions& noise;
  int threads;

  SystemOutput operator()(const ModelRun& run) const {
    return {.hypotheses = transcribe(corpus, run.model, run.options, noise, threads)};
  }

  SystemOutput operator()(const HypothesisFile& file) const {
    const std::string source = file.path.string();
    if (!noise.snrs_db.empty()) throw Error(source + ": noise cannot be added to finished output");
    MatchedHypotheses matched = match_hypotheses(
        parse_hypotheses(read_file(file.path, kMaxTextBytes), source), corpus, source);

    SystemOutput output{.hypotheses = std::move(matched.hypotheses)};
    if (const auto& missing = matched.utterances_unmatched; !missing.empty()) {
      output.notes.push_back(fmt::format(
          "{} has no line for {} of the files, the first being {}; they are scored as if "
          "nothing was heard.",
          source, missing.size(), corpus[missing.front()].name));
    }
    if (const auto& extra = matched.lines_unmatched; !extra.empty()) {
      output.notes.push_back(
          fmt::format("{} names no file of the sets on {} of its lines, the first being line {}; "
                      "they are left out.",
                      source, extra.size(), extra.front()));
    }
    return output;
  }

  SystemOutput operator()(const CrossValidation& validation) const {
    SystemOutput output{.hypotheses = std::vector<Hypothesis>(corpus.size()),
                        .fold_of_file = folds_by_speaker(corpus, validation.folds)};
    for (int fold = 0; fold < validation.folds; ++fold) {
      Corpus held_out;
      Corpus others;
      for (int i = 0; i < count(corpus); ++i) {
        (output.fold_of_file[i] == fold ? held_out : others).push_back(corpus[i]);
      }
      TrainingOptions training = validation.training;
      training.threads = threads;
      training.log.progress = [&](std::string_view stage, int done, int total) {
        validation.training.log.progress(
            fmt::format("fold {} of {}: {}", fold + 1, validation.folds, stage), done, total);
      };
      std::vector<Hypothesis> heard =
          transcribe(held_out, train(others, training), validation.options, noise, threads);
      for (int i = 0, next = 0; i < count(corpus); ++i) {
        if (output.fold_of_file[i] == fold) output.hypotheses[i] = std::move(heard[next++]);
      }
    }
    return output;
  }
};

}  // namespace

SystemOutput run_system(const System& system, const Corpus& corpus, const NoiseOptions& noise,
                        int threads) {
  return std::visit(SystemRunner{corpus, noise, threads}, system.source);
}

}  // namespace bakis
