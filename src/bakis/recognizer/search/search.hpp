#pragma once

#include <optional>
#include <vector>

#include "bakis/recognizer/search/network.hpp"

namespace bakis {

/// A word, or a stretch of silence or garbage, over the rows [first, last).
struct Segment {
  int label = kSilence;
  int first = 0;
  int last = 0;
  float score = 0;  ///< all that it adds to the path, except the grammar's weights
};

struct Decoding {
  std::vector<Segment> segments;
  double score = 0;

  /// The words, without silence and garbage.
  std::vector<std::string> words(const Inventory& inventory) const;
  bool has(int label) const;
  bool has_speech() const;
};

struct SearchOptions {
  float beam = 100;
  bool garbage = true;
  int banned_word = kNoLabel;
};

/// Time-synchronous Viterbi beam search. It maximises, over paths through the network, the sum of
/// the emission scores, the HMMs' log transition probabilities and the arcs' weights. Only arcs
/// with a state inside the beam are worked on.
class Search {
 public:
  /// The network must outlive it.
  explicit Search(const Network& network);

  /// Starts afresh, which also reclaims the traceback.
  void begin(const SearchOptions& options);
  /// Takes row rows() of `scores`.
  void step(MatrixView<const float> scores);
  /// Takes all the rows from rows() on.
  void catch_up(MatrixView<const float> scores);
  int rows() const { return rows_; }

  /// The best path that may end here, if the beam has left one.
  std::optional<Decoding> best_final() const;
  /// The finished segments of the best path, wherever it stands.
  Decoding best_so_far() const;

  struct Pause {
    int speech_end;  ///< the row after the last word or garbage; 0 if there was none
    int junction;
  };
  /// Set when the best path stands in silence.
  const std::optional<Pause>& pause() const { return pause_; }

  /// A whole search, which is repeated with wider beams until a path reaches an end.
  std::optional<Decoding> run(MatrixView<const float> scores, SearchOptions options);

 private:
  /// A path's arrival at a junction.
  struct Trace {
    int previous;
    int arc;
    int row;
    int speech_end;
    double score;
  };
  struct Arrival {
    kernels::Token token{kImpossible, 0};
    int arc = 0;
  };

  void collect_exits();
  void arrive(int arc, kernels::Token token);
  void leave_nodes();
  void enter(int arc, kernels::Token token);
  Decoding path_to(int trace, double score) const;

  const Network* network_;
  SearchOptions options_;
  int rows_ = 0;
  double offset_ = 0;  // scores are kept relative to this, so that they stay small
  float best_ = 0;
  float beam_ = 0;

  std::vector<kernels::Chain> chains_;
  std::vector<int> chain_of_arc_;
  Matrix<float> state_scores_;
  Matrix<int> state_traces_;
  std::vector<int> free_slots_;

  std::vector<Arrival> arrivals_;  // by node, in this row
  std::vector<int> reached_;
  std::vector<Trace> traces_;
  std::optional<Pause> pause_;
  std::vector<float> last_row_;
};

}  // namespace bakis
