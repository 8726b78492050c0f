#include "bakis/recognizer/search/search.hpp"

namespace bakis {
namespace {

using kernels::Chain;
using kernels::Token;

constexpr int kIdle = -1;
/// Above this many active arcs the beam narrows, which bounds the cost of a frame.
constexpr int kCrowd = 3000;

}  // namespace

std::vector<std::string> Decoding::words(const Inventory& inventory) const {
  std::vector<std::string> texts;
  for (const Segment& segment : segments) {
    if (segment.label >= 0) texts.push_back(inventory.words[segment.label].text);
  }
  return texts;
}

bool Decoding::has(int label) const {
  return std::ranges::count(segments, label, &Segment::label) > 0;
}

bool Decoding::has_speech() const {
  return std::ranges::count(segments, kSilence, &Segment::label) < count(segments);
}

Search::Search(const Network& network)
    : network_(&network),
      chain_of_arc_(network.arcs().size(), kIdle),
      state_scores_(0, network.longest_chain()),
      state_traces_(0, network.longest_chain()),
      arrivals_(network.nodes()) {}

void Search::begin(const SearchOptions& options) {
  for (const Chain& chain : chains_) {
    chain_of_arc_[chain.arc] = kIdle;
    free_slots_.push_back(chain.slot);
  }
  chains_.clear();
  for (const int node : reached_) arrivals_[node] = {};
  options_ = options;
  rows_ = 0;
  offset_ = best_ = 0;
  beam_ = options.beam;
  pause_.reset();
  traces_.assign(1, {0, kIdle, 0, 0, 0});
  arrivals_[0] = {{0, 0}, kIdle};
  reached_.assign(1, 0);
  leave_nodes();
}

void Search::step(MatrixView<const float> scores) {
  const float* frame = scores[rows_];
  if (++rows_ == scores.rows) {  // the kernel reads a little past a row's end
    last_row_.assign(frame, frame + scores.cols);
    last_row_.resize(scores.cols + kVectorFloats);
    frame = last_row_.data();
  }
  for (const int node : reached_) arrivals_[node] = {};
  reached_.clear();
  pause_.reset();
  if (best_ == kImpossible) return;

  offset_ += best_;
  best_ =
      kernels::advance_chains(chains_, state_scores_, state_traces_, frame, -best_, best_ - beam_);
  beam_ = count(chains_) > kCrowd ? 0.9F * beam_ : std::min(1.05F * beam_, options_.beam);
  collect_exits();
  leave_nodes();
}

void Search::catch_up(MatrixView<const float> scores) {
  while (rows_ < scores.rows) step(scores);
}

/// Drops the chains that fell out of the beam, and passes the others' exits to their nodes.
void Search::collect_exits() {
  const float threshold = best_ - beam_;
  const kernels::ChainModel* silence = &network_->chain(kSilenceUnit);
  for (int n = count(chains_) - 1; n >= 0; --n) {
    Chain& chain = chains_[n];
    const float* scores = state_scores_[chain.slot];
    const int last = chain.model->states - 1;
    const float by_step = scores[last] + chain.model->step_out;
    const float by_skip = scores[std::max(last - 1, 0)] + chain.model->skip_out;
    const float exit = std::max(by_step, by_skip);
    if (exit > std::max(threshold, arrivals_[chain.to].token.score))
      arrive(chain.arc, {exit, state_traces_[chain.slot][by_skip > by_step ? last - 1 : last]});
    if (chain.model == silence && scores[0] == best_)
      pause_ = {traces_[state_traces_[chain.slot][0]].speech_end, chain.to};
    // One frame can bring a chain back from outside the beam.
    if (chain.alive || std::ranges::max(state_scores_.row(chain.slot)) == best_) continue;
    free_slots_.push_back(chain.slot);
    chain_of_arc_[chains_.back().arc] = n;
    chain_of_arc_[chain.arc] = kIdle;
    chain = chains_.back();
    chains_.pop_back();
  }
}

inline void Search::arrive(int arc, Token token) {
  const int node = network_->arcs()[arc].to;
  Arrival& arrival = arrivals_[node];
  if (token.score <= arrival.token.score) return;
  // A node is queued again if it is improved after it has been left.
  if (arrival.token.score == kImpossible || arrival.arc == kIdle) reached_.push_back(node);
  arrival = {token, arc};
}

/// Records who won each node in this row, and offers the winner to the arcs that leave it.
void Search::leave_nodes() {
  const std::vector<Network::Arc>& arcs = network_->arcs();
  const float threshold = best_ - beam_;
  for (int n = 0; n < count(reached_); ++n) {
    const int node = reached_[n];
    Arrival& arrival = arrivals_[node];
    if (arrival.arc != kIdle && node < network_->junctions()) {
      const int label = arcs[arrival.arc].label;
      const int speech_end =
          label == kSilence || label == kNoLabel ? traces_[arrival.token.trace].speech_end : rows_;
      traces_.push_back(
          {arrival.token.trace, arrival.arc, rows_, speech_end, offset_ + arrival.token.score});
      arrival.token.trace = count(traces_) - 1;
    }
    arrival.arc = kIdle;
    const Token winner = arrival.token;
    for (int arc = network_->first_arc(node), end = network_->first_arc(node + 1); arc < end;
         ++arc) {
      const Token token{winner.score + arcs[arc].log_weight, winner.trace};
      if (chain_of_arc_[arc] != kIdle) {
        chains_[chain_of_arc_[arc]].entry = token;
      } else if (token.score > threshold) {
        enter(arc, token);
      }
    }
  }
}

void Search::enter(int arc, Token token) {
  const Network::Arc& way = network_->arcs()[arc];
  if (way.unit == Network::kNoUnit) return arrive(arc, token);
  if (way.label == kGarbage ? !options_.garbage
                            : way.label >= 0 && way.label == options_.banned_word)
    return;
  if (free_slots_.empty()) {
    free_slots_.push_back(state_scores_.rows());
    state_scores_.grow(1);
    std::ranges::fill(state_traces_.grow(1).row(0), 0);
  }
  const int slot = free_slots_.back();
  free_slots_.pop_back();
  std::ranges::fill(state_scores_.row(slot), kImpossible);
  chain_of_arc_[arc] = count(chains_);
  chains_.push_back({&network_->chain(way.unit), slot, arc, way.to, token, true});
}

Decoding Search::path_to(int trace, double score) const {
  Decoding path{{}, score};
  for (; trace != 0; trace = traces_[trace].previous) {
    const Trace& end = traces_[trace];
    const Trace& start = traces_[end.previous];
    const Network::Arc& arc = network_->arcs()[end.arc];
    if (arc.label == kNoLabel) continue;
    path.segments.push_back({arc.label, start.row, end.row,
                             static_cast<float>(end.score - start.score) - arc.grammar_weight});
  }
  std::ranges::reverse(path.segments);
  return path;
}

std::optional<Decoding> Search::best_final() const {
  Token best{kImpossible, 0};
  for (const int node : reached_) {
    if (node >= network_->junctions()) continue;
    const float score = arrivals_[node].token.score + network_->final_weight(node);
    if (score > best.score) best = {score, arrivals_[node].token.trace};
  }
  if (best.score == kImpossible) return std::nullopt;
  return path_to(best.trace, offset_ + best.score);
}

Decoding Search::best_so_far() const {
  for (const Chain& chain : chains_) {
    for (int state = 0; state < chain.model->states; ++state) {
      if (state_scores_[chain.slot][state] == best_ && best_ != kImpossible) {
        return path_to(state_traces_[chain.slot][state], offset_ + best_);
      }
    }
  }
  return {};
}

std::optional<Decoding> Search::run(MatrixView<const float> scores, SearchOptions options) {
  constexpr int kAttempts = 4;
  for (int attempt = 0; attempt < kAttempts; ++attempt, options.beam *= 4) {
    begin(options);
    catch_up(scores);
    if (std::optional<Decoding> path = best_final()) return path;
  }
  return std::nullopt;
}

}  // namespace bakis
