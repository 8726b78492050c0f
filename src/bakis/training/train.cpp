#include "bakis/training/train.hpp"

#include <fmt/core.h>

#include <map>

#include "bakis/frontend/audio_file.hpp"
#include "bakis/recognizer/decision/confidence.hpp"
#include "bakis/recognizer/model/spelling.hpp"
#include "bakis/support/error.hpp"
#include "bakis/training/calibrate.hpp"
#include "bakis/training/recipes/few_takes.hpp"
#include "bakis/training/recipes/learner.hpp"

namespace bakis {
namespace {

constexpr int kTelephoneRate = 8000;
constexpr int kWidebandRate = 16000;

int suitable_rate(const Corpus& corpus, const TrainingOptions& options) {
  if (options.recipe == Recipe::classic) return kTelephoneRate;
  const auto narrow = [](const Utterance& utterance) {
    try {
      return AudioReader(utterance.audio).format().sample_rate < kWidebandRate;
    } catch (const Error&) {
      return false;  // reading the set reports it, with its line
    }
  };
  return std::ranges::any_of(corpus, narrow) ? kTelephoneRate : kWidebandRate;
}

/// A small lexicon was written for the task, so its words count even if no one recorded them.
std::vector<std::string> further_words(const Lexicon& lexicon, const PhoneSet& phones) {
  constexpr int kSmallLexicon = 1000;
  std::vector<std::string> words = lexicon.words();
  if (count(words) > kSmallLexicon) return {};
  const auto heard = [&](const std::string& phone) {
    return std::ranges::binary_search(phones.names, phone);
  };
  std::erase_if(words, [&](const std::string& word) {
    return !std::ranges::all_of(lexicon.find(word), [&](const Pronunciation& way) {
      return std::ranges::all_of(way.phones, heard);
    });
  });
  return words;
}

void check_options(const TrainingOptions& options) {
  if (options.codebook_size < 2 || options.codebook_size > 4096)
    throw Error("the codebook size must be from 2 to 4096");
  if (options.mixtures.value_or(1) < 1 || options.mixtures.value_or(1) > 256)
    throw Error("the mixtures must be from 1 to 256");
  if (options.epochs.value_or(1) < 1 || options.epochs.value_or(1) > 10000)
    throw Error("the epochs must be from 1 to 10000");
  if (options.sample_rate.value_or(kTelephoneRate) != kTelephoneRate &&
      options.sample_rate != kWidebandRate)
    throw Error("a model's rate must be 8000 or 16000");
  if (!options.lexicon.empty() && options.recipe == Recipe::classic)
    throw Error("a lexicon needs the gmm or the neural recipe");
  check_threshold(options.threshold);
  if (options.features == FeatureKind::log_mel) throw Error("Gaussians need cepstra as features");
}

/// A network needs many voices to learn from. With few, Gaussians do better and train at once.
Recipe suitable_recipe(const TrainingSet& set) {
  return set.speakers() >= 12 && set.seconds() >= 300 ? Recipe::neural : Recipe::gmm;
}

/// The words that sound just like another that the set has more often.
std::vector<std::string> rarer_homophones(const Inventory& inventory, const TrainingSet& set) {
  std::map<std::string_view, int> uses;
  for (const Take& take : set.takes) {
    for (const std::string& word : take.words) ++uses[word];
  }
  std::map<UnitSequence, int> most_uses;
  for (const VocabularyWord& word : inventory.words) {
    for (const UnitSequence& way : word.pronunciations)
      most_uses[way] = std::max(most_uses[way], uses[word.text]);
  }
  std::vector<std::string> rarer;
  for (const VocabularyWord& word : inventory.words) {
    const auto beaten = [&](const UnitSequence& way) { return most_uses[way] > uses[word.text]; };
    if (std::ranges::any_of(word.pronunciations, beaten)) rarer.push_back(word.text);
  }
  return rarer;
}

std::string describe_takes(const TrainingSet& set) {
  const auto synthetic = std::ranges::count(set.takes, true, &Take::synthetic);
  return fmt::format("{} recordings, {} speakers, {:.1f} minutes{}", count(set.takes) - synthetic,
                     set.speakers(), set.seconds() / 60,
                     synthetic > 0 ? fmt::format(", and {} synthetic recordings", synthetic) : "");
}

std::unique_ptr<Learner> make_learner(Recipe recipe, const TrainingSet& set,
                                      const TrainingOptions& options) {
  if (recipe == Recipe::classic) return classic_learner(set, options);
  return recipe == Recipe::gmm ? gmm_learner(set, options) : neural_learner(set, options);
}

}  // namespace

Model train(const Corpus& corpus, const TrainingOptions& options) {
  check_options(options);
  options.log.progress("reading", 0, 1);
  std::optional<Model> lender;
  if (wants_few_takes(corpus, options)) lender = Model::load();
  const int rate = lender                ? lender->sample_rate()
                   : options.sample_rate ? *options.sample_rate
                                         : suitable_rate(corpus, options);
  const TrainingSet set = load_training_set(corpus, rate, options);
  const std::string provenance = describe_takes(set);
  const Recipe recipe = lender ? Recipe::few_takes : options.recipe.value_or(suitable_recipe(set));
  constexpr std::array kNames = {"classic", "gmm", "neural", "few-takes"};
  options.log.note(fmt::format("learning {} words with the {} recipe from {}",
                               set.vocabulary.size(), kNames[static_cast<int>(recipe)],
                               provenance));

  const auto finished = [&](ModelData model) {
    model.provenance = provenance;
    model.calibration.threshold =
        static_cast<float>(options.threshold.value_or(model.calibration.threshold));
    return Model(std::move(model));
  };
  if (lender) return finished(learn_from_few_takes(set, lender->data(), options));
  const std::unique_ptr<Learner> learner = make_learner(recipe, set, options);
  ModelData model = learner->begin();
  const Rejection rejection = calibrate(model, set, options);
  if (rejection.held_out_words > 0) {
    options.log.note(fmt::format("on held-out recordings: {} errors in {} words",
                                 rejection.held_out_errors, rejection.held_out_words));
  }
  model = learner->complete();
  rejection.apply_to(model);
  model.inventory.second_choices = rarer_homophones(model.inventory, set);
  Model trained = finished(std::move(model));
  if (!set.lexicon || !options.words.empty()) return trained;
  return with_words(trained, *set.lexicon,
                    further_words(*set.lexicon, trained.data().inventory.phones));
}

}  // namespace bakis
