#include "bakis/evaluation/evaluate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "bakis/support/error.hpp"
#include "bakis/support/matrix.hpp"
#include "bakis/support/text.hpp"

namespace bakis {
namespace {

std::vector<std::string> transcript_words(const Corpus& corpus) {
  std::vector<std::string> words;
  for (const Utterance& utterance : corpus) {
    for (std::string& word : spell_numerals(utterance.words)) words.push_back(std::move(word));
  }
  return words;
}

Vocabulary vocabulary_for(const System& system, const EvaluationOptions& options,
                          const Corpus& corpus) {
  if (!options.vocabulary.empty()) return Vocabulary(options.vocabulary);
  if (const auto* run = std::get_if<ModelRun>(&system.source)) {
    if (run->options.lexicon.empty()) return Vocabulary(run->model.words());
    RecognizerOptions quiet = run->options;
    quiet.note = [](std::string_view) {};
    return Vocabulary(Recognizer(run->model, quiet).model().words());
  }
  const auto* validation = std::get_if<CrossValidation>(&system.source);
  if (validation == nullptr) return Vocabulary(transcript_words(corpus));

  const TrainingOptions& training = validation->training;
  std::vector<std::string> words =
      training.words.empty() ? transcript_words(corpus) : training.words;
  std::map<std::string, std::string> aliases;
  for (const auto& [written, learned] : training.aliases) {
    aliases[normalize_word(written)] = normalize_word(learned);
    if (training.words.empty()) words.push_back(normalize_word(learned));
  }
  return Vocabulary(words, std::move(aliases));
}

/// Scores every run over the sets alike: by one vocabulary, and on the same files.
class Grader {
 public:
  Grader(std::span<const TestSet> sets, const Corpus& corpus, Vocabulary vocabulary)
      : corpus_(corpus), vocabulary_(std::move(vocabulary)) {
    for (int set = 0; set < count(sets); ++set) {
      for (const Expected expected : expectations(sets[set].corpus, vocabulary_)) {
        entries_.push_back({count(entries_), set, expected});
      }
    }
  }

  const Vocabulary& vocabulary() const { return vocabulary_; }
  /// Where a scored file stands in the corpus.
  std::size_t index(const ScoredFile& file) const { return file.utterance - corpus_.data(); }

  /// Leaves out the files that failed in this run, and adds the causes to `failures`.
  void drop_failed(const SystemOutput& output, std::vector<std::string>& failures) {
    std::erase_if(entries_, [&](const Entry& entry) {
      const std::string& failure = output.hypotheses[entry.file].failure;
      if (!failure.empty()) failures.push_back(failure);
      return !failure.empty();
    });
  }

  /// Scores the words heard at one of the noise ratios, or else those heard in the plain audio.
  std::vector<ScoredFile> score(const SystemOutput& output,
                                std::optional<int> ratio = std::nullopt) const {
    std::vector<ScoredFile> files;
    files.reserve(entries_.size());
    for (const Entry& entry : entries_) {
      const Hypothesis& plain = output.hypotheses[entry.file];
      const Hypothesis noisy = ratio ? Hypothesis{.words = plain.in_noise[*ratio]} : Hypothesis{};
      files.push_back(
          score_file(corpus_[entry.file], entry.expected, ratio ? noisy : plain, vocabulary_));
      files.back().set = entry.set;
    }
    return files;
  }

 private:
  struct Entry {
    int file;
    int set;
    Expected expected;
  };

  const Corpus& corpus_;
  Vocabulary vocabulary_;
  std::vector<Entry> entries_;
};

template <class Predicate>
Summary summarize_if(std::string name, std::span<const ScoredFile> files, Predicate belongs) {
  std::vector<ScoredFile> chosen;
  std::copy_if(files.begin(), files.end(), std::back_inserter(chosen), belongs);
  return summarize(std::move(name), chosen);
}

void measure_recognizer(const SystemOutput& output, const Grader& grader, Evaluation& evaluation) {
  ConfidenceScores confidence;
  Speed speed;
  for (const ScoredFile& file : evaluation.files) {
    const Hypothesis& hypothesis = output.hypotheses[grader.index(file)];
    if (!hypothesis.candidates) return;
    confidence.add(file, *hypothesis.candidates, grader.vocabulary());
    speed.audio_seconds += hypothesis.audio_seconds;
    speed.cpu_seconds += hypothesis.cpu_seconds;
  }
  if (evaluation.files.empty()) return;
  evaluation.confidence = std::move(confidence);
  evaluation.speed = speed;
}

void add_notes(const Vocabulary& vocabulary, Evaluation& evaluation) {
  int other_sounds = 0;
  int words_outside = 0;
  for (const ScoredFile& file : evaluation.files) {
    if (file.expected == Expected::other_sound) {
      ++other_sounds;
    } else {
      words_outside += vocabulary.count_outside(file.utterance->words);
    }
  }
  const auto note = [&](int number, std::string_view what) {
    if (number > 0) evaluation.notes.push_back(fmt::format("{}: {}.", what, number));
  };
  note(count(evaluation.failures), "Files that could not be read, and are in no figure");
  note(other_sounds,
       "Files with no word of the vocabulary, scored for false accepts and left out of the error "
       "rates");
  note(words_outside, "Transcript words outside the vocabulary, each counted as an error");
  note(evaluation.pooled.counts.rejected_words, "Rejected words, counted among the deletions");
  std::string lone_speakers;
  for (const auto* summaries : {&evaluation.sets, &evaluation.folds}) {
    for (const Summary& summary : *summaries) {
      if (summary.resampled == GroupBy::file) lone_speakers += ", " + summary.name;
    }
  }
  if (lone_speakers.empty()) return;
  evaluation.notes.push_back(fmt::format(
      "One speaker only, so the intervals resample files and hold for that speaker alone: {}.",
      lone_speakers.substr(2)));
}

}  // namespace

Evaluation evaluate(std::span<const TestSet> sets, const System& system,
                    const EvaluationOptions& options) {
  const auto corpus = std::make_shared<Corpus>();
  for (const TestSet& set : sets) {
    corpus->insert(corpus->end(), set.corpus.begin(), set.corpus.end());
  }
  if (corpus->empty()) throw Error("there are no files to evaluate");
  Evaluation evaluation;
  evaluation.system = system.name;
  evaluation.corpus = corpus;
  Grader grader(sets, *corpus, vocabulary_for(system, options, *corpus));

  const auto run = [&](const System& which, const NoiseOptions& noise) {
    SystemOutput output = run_system(which, *corpus, noise, options.threads);
    grader.drop_failed(output, evaluation.failures);
    evaluation.notes.insert(evaluation.notes.end(), output.notes.begin(), output.notes.end());
    return output;
  };
  // The rival goes first, so that a bad file of its hypotheses is refused before a long run.
  const SystemOutput rival_output = options.rival ? run(*options.rival, {}) : SystemOutput{};
  const SystemOutput output = run(system, options.noise);

  evaluation.files = grader.score(output);
  const std::vector<ScoredFile>& files = evaluation.files;
  evaluation.pooled = summarize("pooled", files);
  evaluation.breakdown = break_down(files);
  for (int set = 0; set < count(sets); ++set) {
    evaluation.sets.push_back(summarize_if(
        sets[set].name, files, [&](const ScoredFile& file) { return file.set == set; }));
  }
  if (const auto* validation = std::get_if<CrossValidation>(&system.source)) {
    for (int fold = 0; fold < validation->folds; ++fold) {
      evaluation.folds.push_back(summarize_if(
          fmt::format("fold {}", fold + 1), files,
          [&](const ScoredFile& file) { return output.fold_of_file[grader.index(file)] == fold; }));
    }
  }
  for (int ratio = 0; ratio < count(options.noise.snrs_db); ++ratio) {
    const double snr_db = options.noise.snrs_db[ratio];
    evaluation.in_noise.push_back(
        {snr_db, summarize(fmt::format("{} dB", snr_db), grader.score(output, ratio))});
    evaluation.noise_source = options.noise.recordings.empty() ? "synthetic" : "recorded";
  }
  if (options.rival) {
    const std::vector<ScoredFile> rival_files = grader.score(rival_output);
    evaluation.comparison = {summarize(options.rival->name, rival_files),
                             compare(files, rival_files)};
  }
  measure_recognizer(output, grader, evaluation);
  add_notes(grader.vocabulary(), evaluation);
  return evaluation;
}

}  // namespace bakis
