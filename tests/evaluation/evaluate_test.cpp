#include "bakis/evaluation/evaluate.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "bakis/evaluation/folds.hpp"
#include "fixtures.hpp"
#include "sclite.hpp"

namespace bakis::test {
namespace {

std::vector<TestSet> dev_sets(const Words& names) {
  std::vector<TestSet> sets;
  for (const std::string& name : names) {
    sets.push_back({name, read_corpus(corpora() / (name + "-dev.tsv"))});
  }
  return sets;
}

TEST_SUITE("corpora") {
  TEST_CASE("the built-in models keep their accuracy") {
    const auto sets = dev_sets({"strings", "children", "isolated", "accented", "noisy"});
    const auto forced = [&](const std::string& model) {
      return evaluate(sets, {model, ModelRun{Model::load(model), {.reject = false}}});
    };
    const Evaluation digits = forced("digits");
    CHECK(digits.pooled.counts.errors() <= 68);
    CHECK(digits.sets[0].counts.errors() <= 2);
    CHECK(forced("digits-classic").sets[0].counts.errors() <= 5);
  }

  TEST_CASE("the default model rejects other sounds, and loses few right results") {
    const auto sets = dev_sets({"other-speech", "commands", "noise", "strings", "children",
                                "isolated", "accented", "noisy"});
    const Evaluation judged = evaluate(sets, {"digits", ModelRun{Model::load()}});
    const auto at_most = [](const Share& share, double percent) {
      return share.total > 0 && 100 * share.count <= percent * share.total;
    };
    CHECK(at_most(judged.sets[0].false_accepts, 2));
    CHECK(at_most(judged.sets[1].false_accepts, 10));
    CHECK(at_most(judged.sets[2].false_accepts, 0));
    CHECK(at_most(judged.pooled.false_rejects, 3));
  }

  TEST_CASE("counts on the digit dev sets equal sclite's") {
    const Model model = Model::load("digits-classic");
    Recognizer recognizer(model);
    const auto merge_oh = [](Words words) {
      std::replace(words.begin(), words.end(), std::string("oh"), std::string("zero"));
      return words;
    };
    const auto sets = dev_sets({"strings", "children", "isolated", "accented", "noisy"});
    const Evaluation evaluation = evaluate(sets, {"digits", ModelRun{model}});
    for (std::size_t set = 0; set < sets.size(); ++set) {
      std::vector<Words> said;
      std::vector<Words> heard;
      for (const Utterance& utterance : sets[set].corpus) {
        Words words;
        for (const Result& result : recognizer.recognize(utterance.audio)) {
          for (const Word& word : result.words) words.push_back(word.text);
        }
        std::erase(words, kUnknownWord);
        said.push_back(merge_oh(utterance.words));
        heard.push_back(merge_oh(words));
      }
      std::string edits;
      for (const std::string& each : sclite_edits(said, heard)) edits += each;
      const ErrorCounts& counts = evaluation.sets[set].counts;
      CHECK(counts.substitutions == std::count(edits.begin(), edits.end(), 'S'));
      CHECK(counts.deletions == std::count(edits.begin(), edits.end(), 'D'));
      CHECK(counts.insertions == std::count(edits.begin(), edits.end(), 'I'));
    }
    CHECK(evaluation.pooled.counts.words == 1054);
  }

  TEST_CASE("no figure but the speed depends on the number of threads") {
    const auto sets = dev_sets({"children", "isolated"});
    const auto figures = [&](int threads) {
      Evaluation evaluation = evaluate(sets, {"digits", ModelRun{Model::load("digits-classic")}},
                                       {.noise = {.snrs_db = {5}}, .threads = threads});
      evaluation.speed.reset();
      return to_json(evaluation);
    };
    CHECK(figures(1) == figures(5));
  }

  TEST_CASE("the curve foretells the mistakes of a run at each threshold") {
    const auto sets = dev_sets({"children", "commands"});
    const Model model = Model::load("digits-classic");
    for (const std::optional<Length> length :
         {std::optional<Length>(), std::optional(Length{1, 4})}) {
      const Evaluation usual = evaluate(sets, {"", ModelRun{model, {.length = length}}});
      const auto curve = usual.confidence.value_or(ConfidenceScores()).curve;
      for (const OperatingPoint& point : {curve[2], curve[18]}) {
        const RecognizerOptions options{.length = length, .threshold = point.threshold};
        const Summary actual = evaluate(sets, {"", ModelRun{model, options}}).pooled;
        CHECK(point.false_accepts == actual.false_accepts);
        CHECK(point.false_rejects == actual.false_rejects);
      }
    }
  }

  TEST_CASE("a fold is scored by a model that was trained on the others alone") {
    const auto sets = dev_sets({"fsdd"});
    const TrainingOptions training{.recipe = Recipe::classic};
    const RecognizerOptions isolated{.length = Length{1, 1}, .reject = false};
    const Evaluation validated = evaluate(sets, {"", CrossValidation{2, training, isolated}});
    CHECK(validated.pooled.files == 200);

    TestSet held_out;
    Corpus others;
    const std::vector<int> folds = folds_by_speaker(sets[0].corpus, 2);
    for (std::size_t i = 0; i < folds.size(); ++i) {
      (folds[i] == 1 ? held_out.corpus : others).push_back(sets[0].corpus[i]);
    }
    const System by_itself{"", ModelRun{train(others, training), isolated}};
    CHECK(validated.folds[1].counts == evaluate({&held_out, 1}, by_itself).pooled.counts);
    CHECK(validated.folds[1].counts.errors() > 0);
  }
}

}  // namespace
}  // namespace bakis::test
