#include <algorithm>

#include "bakis/corpora/manifest.hpp"
#include "bakis/frontend/audio_file.hpp"
#include "bakis/recognizer/result.hpp"
#include "bakis/support/files.hpp"
#include "bakis/support/text.hpp"
#include "bakis/training/training_set.hpp"
#include "cli/console.hpp"
#include "cli/progress.hpp"
#include "live/take_recorder.hpp"
#include "live/utterance_saver.hpp"
#include "subcommands.hpp"

namespace bakis::app {
namespace {

struct EnrollArguments {
  std::vector<std::string> phrases;
  std::filesystem::path output;
  std::filesystem::path folder;
  int takes = 3;
  std::string speaker = "me";
  MicrophoneArguments microphone;
};

using Phrase = std::vector<std::string>;

std::vector<Phrase> parse_phrases(const std::vector<std::string>& texts) {
  std::vector<Phrase> phrases;
  for (const std::string& text : texts) {
    const Phrase words = spell_numerals(split_phrase(clean_text(text, "a phrase")));
    if (words.empty() || std::count(words.begin(), words.end(), kUnknownWord) > 0)
      throw UsageError(fmt::format("{} is not a word or phrase", in_quotes(text)));
    if (std::ranges::count(phrases, words) == 0) phrases.push_back(words);
  }
  return phrases;
}

/// Records the takes that a folder lacks. Each is on disk before the next is asked for.
class Enrolment {
 public:
  Enrolment(const EnrollArguments& arguments, const std::filesystem::path& folder)
      : arguments_(arguments), manifest_(folder / kManifestName) {
    if (std::filesystem::exists(manifest_)) earlier_ = read_corpus(manifest_);
  }

  void complete(const Phrase& phrase) {
    Corpus takes;
    std::ranges::copy_if(earlier_, std::back_inserter(takes), [&](const Utterance& take) {
      return take.speaker == arguments_.speaker && transcript(take, {}) == phrase;
    });
    const int kept = count(takes);
    if (kept >= arguments_.takes) return;
    while (count(takes) < arguments_.takes) {
      Utterance take;
      take.audio = unused_name();
      take.name = take.audio.string();
      take.speaker = arguments_.speaker;
      take.words = phrase;
      record(take, count(takes));
      append_to_manifest(manifest_, take);
      takes.push_back(take);
    }
    constexpr int kRetakes = 2;
    for (int retake = 0; retake < kRetakes; ++retake) {
      const std::optional<int> odd = find_odd_take(takes);
      if (!odd) return;
      if (*odd < kept) {  // an earlier run's recording is the user's to remove
        print_note(fmt::format("{} is unlike the other takes.", printable(takes[*odd].name)));
        return;
      }
      print_note(coloured(fmt::format("Once more: take {} is unlike the others.", *odd + 1),
                          Colour::yellow));
      record(takes[*odd], *odd);
    }
  }

 private:
  std::filesystem::path unused_name() {
    std::filesystem::path file;
    do {
      file = manifest_.parent_path() / fmt::format("take-{:04}.wav", ++last_number_);
    } while (std::filesystem::exists(file));
    return file;
  }

  void record(const Utterance& take, int index) {
    if (!recorder_) {
      recorder_.emplace(arguments_.microphone);
      make_corpus_folder(manifest_.parent_path());
      print_note(fmt::format("Keeping the takes in {}; after Ctrl-C, the same command goes on.",
                             printable(manifest_.parent_path().string())));
    }
    const std::string prompt = fmt::format(
        "Say \"{}\" ({} of {})", printable(join_words(take.words)), index + 1, arguments_.takes);
    write_wav(take.audio, recorder_->record(prompt), AudioHistory::kSampleRate);
  }

  const EnrollArguments& arguments_;
  std::filesystem::path manifest_;
  Corpus earlier_;
  int last_number_ = 0;
  std::optional<TakeRecorder> recorder_;
};

void report_appraisal(const Appraisal& appraisal) {
  for (const auto& [one, other] : appraisal.confusable) {
    print_note(coloured(fmt::format("{} and {} are easily confused; reword one, or add takes.",
                                    in_quotes(one), in_quotes(other)),
                        Colour::yellow));
  }
  print_note(appraisal.trials == 0
                 ? "With one take of each there is no telling how well it will do."
                 : fmt::format("Expect about {}% right, or better: {} of {} takes were recognized "
                               "when left out of training.",
                               100 * appraisal.right / appraisal.trials, appraisal.right,
                               appraisal.trials));
}

int enroll_phrases(const EnrollArguments& arguments) {
  const std::vector<Phrase> phrases = parse_phrases(arguments.phrases);
  check_writable(arguments.output);
  std::filesystem::path folder = arguments.folder;
  if (folder.empty()) (folder = arguments.output).replace_extension() += "-takes";
  catch_stop_requests();
  {
    Enrolment enrolment(arguments, folder);
    for (const Phrase& phrase : phrases) enrolment.complete(phrase);
  }
  const Corpus corpus = read_corpus(folder / kManifestName);
  Progress progress;
  const TrainingOptions options{.log = progress.training_log()};
  train(corpus, options).save(arguments.output);
  report_appraisal(appraise(corpus, options));
  options.log.note("saved " + arguments.output.string());
  return kSuccess;
}

}  // namespace

void add_enroll(Command& bakis) {
  Command& command = bakis.subcommand("enroll", "Teach it your own words at the microphone");
  auto& arguments = command.make<EnrollArguments>();
  command.details =
      "Words may be in any language. The takes are kept in a folder, only those that it lacks are "
      "asked for, and the model learns all that it holds.";
  command.positional("PHRASE", arguments.phrases, "A word, or several in quotes").required();
  command.option("-o,--output", "FILE", arguments.output, "The model to write").required();
  command.option("--takes", "N", arguments.takes, "Recordings of each phrase").range(1, 20);
  command.option("--save", "DIR", arguments.folder,
                 "The folder of takes; home-takes for home.bakis by default");
  command.option("--speaker", "NAME", arguments.speaker,
                 "Who speaks; each records their own takes");
  arguments.microphone.declare(command);
  command.example(R"(bakis enroll "lights on" "lights off" stop -o home.bakis)",
                  "Record three takes of each, and train");
  command.example("bakis enroll louder -o home.bakis", "Add a word later");
  command.run = [&arguments] { return enroll_phrases(arguments); };
}

}  // namespace bakis::app
