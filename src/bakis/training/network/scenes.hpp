#pragma once

#include <map>

#include "bakis/training/network/labels.hpp"
#include "bakis/training/surroundings.hpp"

namespace bakis {

/// A few seconds to learn from.
struct Scene {
  Matrix<float> frames;
  std::vector<FrameLabel> labels;
  std::vector<int> words;  ///< with one kGarbage for each run of other speech
};

/// Makes endless different scenes from a small corpus. It cuts words or runs of words out of the
/// takes, joins them, puts them in a room with noise, and changes the voice, the microphone and
/// the tempo. Immutable.
class SceneMaker {
 public:
  /// The labels and surroundings must outlive it.
  SceneMaker(const Labels& labels, const Surroundings& surroundings, const FeatureOptions& features,
             bool held_out);

  Scene make(Random& random) const;

 private:
  struct Anchor {
    const LabelledTake* take;
    int word;

    const TimedWord& timed() const { return take->words[word]; }
  };
  /// Anchors to draw from, with their weights summed up to each.
  struct Urn {
    std::vector<Anchor> anchors;
    std::vector<double> totals;

    void add(const Anchor& anchor, double weight);
    const Anchor& draw(Random& random) const;
  };
  struct Draft;

  static void add_piece(const Anchor& anchor, Draft& draft, Random& random);
  static void add_chimera(const Anchor& head, const Anchor& tail, Draft& draft, Random& random);
  Draft compose(Random& random) const;

  const Surroundings* surroundings_;
  FeatureOptions features_;
  double harsh_share_;
  Urn vocabulary_;
  Urn other_words_;
  Urn untranscribed_;
  Urn synthetic_words_;  // untranscribed too
  std::map<std::string_view, Urn> by_speaker_;
  std::map<int, Urn> by_word_;
};

}  // namespace bakis
