#pragma once

#include "bakis/hmm/recursions/forward_backward.hpp"
#include "bakis/recognizer/model/model_data.hpp"
#include "bakis/training/network/scenes.hpp"

namespace bakis {

/// What the network is trained to do. Its outputs are the emission scores, then the details.
///
/// The main term is maximum mutual information: log P(O | transcript) - log P(O | any words).
/// Its gradient for a score is the difference of the two HMMs' occupancies, so it works against
/// the very insertions, deletions and confusions that the search would make. Cross-entropy with
/// the aligned labels keeps the words in their places.
class Objective {
 public:
  struct Workspace {
    hmm::ForwardBackward recursions;

    Matrix<float> right;
    Matrix<float> any;
  };

  /// `sample` shows how common each emission is. The inventory must outlive the objective.
  Objective(const Inventory& inventory, const SearchSettings& search, int details, int step,
            const std::vector<Scene>& sample);

  int score_columns() const { return count(log_priors_); }
  int columns() const { return score_columns() + detail_columns_; }

  /// Sets the gradient of the loss for one scene's outputs.
  void differentiate(const Scene& scene, MatrixView<const float> output, MatrixView<float> gradient,
                     Workspace& work) const;

 private:
  const FrameLabel& label(const Scene& scene, int row) const;
  void add_mutual_information(const Scene& scene, MatrixView<const float> scores,
                              MatrixView<float> gradient, Workspace& work) const;

  const Inventory* inventory_;
  double word_weight_;
  int detail_columns_;
  int step_;
  std::vector<float> log_priors_;
  hmm::Graph any_words_;
};

}  // namespace bakis
