#include "bakis/evaluation/scoring.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <unordered_map>

#include "bakis/support/error.hpp"
#include "bakis/support/matrix.hpp"

namespace bakis {

std::vector<Expected> expectations(const Corpus& set, const Vocabulary& vocabulary) {
  std::vector<Expected> expected;
  expected.reserve(set.size());
  for (const Utterance& utterance : set) {
    const std::vector<std::string> words = vocabulary.scored_form(utterance.words);
    const bool has_word = vocabulary.count_outside(words) < count(words);
    expected.push_back(has_word ? Expected::words : Expected::other_sound);
  }
  if (std::find(expected.begin(), expected.end(), Expected::words) == expected.end()) {
    return expected;
  }
  for (int i = 0; i < count(set); ++i) {
    if (set[i].words.empty()) expected[i] = Expected::silence;
  }
  return expected;
}

ScoredFile score_file(const Utterance& utterance, Expected expected, const Hypothesis& hypothesis,
                      const Vocabulary& vocabulary) {
  ScoredFile file{.utterance = &utterance, .expected = expected};
  const std::vector<std::string> reference = vocabulary.scored_form(utterance.words);
  try {
    file.alignment = align_words(reference, vocabulary.scored_form(hypothesis.words));
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", utterance.origin, error.what()));
  }
  if (expected != Expected::other_sound) file.counts = count_errors(file.alignment);

  if (expected == Expected::words) {
    std::vector<std::string> guess = vocabulary.scored_form(hypothesis.best_guess);
    std::erase(guess, kUnknownWord);
    file.best_guess_right = guess == reference;
  } else {
    file.false_accept = std::any_of(hypothesis.words.begin(), hypothesis.words.end(),
                                    [](const std::string& word) { return word != kUnknownWord; });
  }
  return file;
}

Grouping group_files(std::span<const ScoredFile> files) {
  std::unordered_map<std::string_view, int> speakers;
  Grouping by_speaker{GroupBy::speaker, 0, {}};
  Grouping by_file{GroupBy::file, 0, {}};
  for (const ScoredFile& file : files) {
    const bool rated = file.expected != Expected::other_sound;
    by_speaker.group_of_file.push_back(
        rated ? speakers.try_emplace(file.utterance->speaker, count(speakers)).first->second : -1);
    by_file.group_of_file.push_back(rated ? by_file.groups++ : -1);
  }
  by_speaker.groups = count(speakers);
  return by_speaker.groups == 1 ? by_file : by_speaker;
}

Summary summarize(std::string name, std::span<const ScoredFile> files) {
  const Grouping grouping = group_files(files);
  Summary summary{.name = std::move(name), .files = count(files), .resampled = grouping.unit};
  std::vector<Share> words(grouping.groups);
  std::vector<Share> strings(grouping.groups);
  for (int i = 0; i < count(files); ++i) {
    const ScoredFile& file = files[i];
    summary.counts += file.counts;
    if (file.expected != Expected::words) summary.false_accepts.add(file.false_accept);
    if (file.best_guess_right) summary.false_rejects.add(file.false_reject());
    if (const int group = grouping.group_of_file[i]; group >= 0) {
      words[group].count += file.counts.errors();
      words[group].total += file.counts.words;
      strings[group].add(file.counts.errors() > 0);
    }
  }
  summary.word_error_rate = error_rate(words);
  summary.string_error_rate = error_rate(strings);
  return summary;
}

Breakdown break_down(std::span<const ScoredFile> files) {
  Breakdown breakdown;
  for (const ScoredFile& file : files) {
    if (file.expected == Expected::other_sound) continue;
    breakdown.by_speaker[file.utterance->speaker] += file.counts;
    breakdown.by_length[file.counts.words] += file.counts;
    for (const WordPair& pair : file.alignment) {
      ++breakdown.confusions[{pair.reference, pair.hypothesis}];
    }
  }
  return breakdown;
}

PairedTest compare(std::span<const ScoredFile> first, std::span<const ScoredFile> second) {
  const Grouping grouping = group_files(first);
  PairedTest test{.unit = grouping.unit, .groups = grouping.groups};
  std::vector<Share> extra_errors(grouping.groups);
  std::vector<int> extra_wrong_strings;
  for (int i = 0; i < count(first); ++i) {
    const int group = grouping.group_of_file[i];
    if (group < 0) continue;
    extra_errors[group].count += first[i].counts.errors() - second[i].counts.errors();
    extra_errors[group].total += first[i].counts.words;
    const int extra = first[i].counts.wrong_strings - second[i].counts.wrong_strings;
    extra_wrong_strings.push_back(extra);
    if (extra > 0) ++test.only_first_wrong;
    if (extra < 0) ++test.only_second_wrong;
  }
  std::vector<int> differences;
  differences.reserve(extra_errors.size());
  for (const Share& group : extra_errors) differences.push_back(group.count);

  test.difference = bootstrap(extra_errors);
  test.word_p_value = sign_flip_p_value(differences);
  test.string_p_value = sign_flip_p_value(extra_wrong_strings);
  return test;
}

}  // namespace bakis
