#include "bakis/evaluation/confidence_scoring.hpp"

#include <algorithm>

namespace bakis {

ConfidenceScores::ConfidenceScores() {
  constexpr int kEvenSteps = 20;
  for (int step = 0; step < kEvenSteps; ++step) {
    curve.push_back({.threshold = static_cast<double>(step) / kEvenSteps});
  }
  // Most words are very confident, so the last step is divided further.
  for (const double threshold : {0.97, 0.98, 0.99, 0.995, 0.999}) {
    curve.push_back({.threshold = threshold});
  }
}

void ConfidenceScores::add(const ScoredFile& file, const Candidates& candidates,
                           const Vocabulary& vocabulary) {
  std::vector<std::string> heard;
  std::vector<double> confidences;
  for (const Word& word : candidates.words) {
    for (std::string& part : vocabulary.scored_form({&word.text, 1}))
      heard.push_back(std::move(part));
    confidences.resize(heard.size(), word.confidence);
  }

  double first_lost = 1;  // a threshold above this makes the string wrong
  auto next = confidences.begin();
  for (const WordPair& pair : align_words(vocabulary.scored_form(file.utterance->words), heard)) {
    const bool right = pair.edit == Edit::correct;
    if (!right) first_lost = -1;
    if (pair.edit == Edit::deletion) continue;
    const double confidence = *next++;
    first_lost = std::min(first_lost, confidence);

    if (confidence >= kConfident) right_among_confident.add(right);
    if (right) confident_among_right.add(confidence >= kConfident);
    ReliabilityBin& bin = reliability[std::min(static_cast<int>(confidence * kBins), kBins - 1)];
    bin.right.add(right);
    bin.confidence_sum += confidence;
  }

  for (OperatingPoint& point : curve) {
    if (file.expected != Expected::words) {
      point.false_accepts.add(point.threshold <= candidates.last_accepted);
    }
    if (file.best_guess_right) point.false_rejects.add(point.threshold > first_lost);
  }
}

}  // namespace bakis
