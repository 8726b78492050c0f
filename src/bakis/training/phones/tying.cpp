#include "bakis/training/phones/tying.hpp"

#include <cmath>
#include <limits>

namespace bakis {
namespace {

constexpr double kLeastVariance = 1e-4;

using Members = std::vector<const TriphoneSums::value_type*>;

FrameSums pooled(FrameSums a, const FrameSums& b) { return a += b; }

/// Merges the two most alike sets of phones again and again. Every set on the way is a question,
/// and so is the edge of the word.
std::vector<std::vector<int>> phone_questions(const TriphoneSums& sums, int phones) {
  std::vector<std::pair<std::vector<int>, FrameSums>> clusters(phones);
  for (const auto& [key, frames] : sums) clusters[key.first.phone].second += frames;
  std::vector<std::vector<int>> questions = {{Triphone::kWordEdge}};
  for (int phone = 0; phone < phones; ++phone) questions.push_back(clusters[phone].first = {phone});
  while (clusters.size() > 2) {
    std::tuple<double, int, int> best{std::numeric_limits<double>::infinity(), 0, 1};
    for (int i = 0; i < count(clusters); ++i) {
      for (int j = i + 1; j < count(clusters); ++j) {
        const FrameSums& a = clusters[i].second;
        const FrameSums& b = clusters[j].second;
        best = std::min(
            best, {a.log_likelihood() + b.log_likelihood() - pooled(a, b).log_likelihood(), i, j});
      }
    }
    const auto [loss, i, j] = best;
    std::ranges::copy(clusters[j].first, std::back_inserter(clusters[i].first));
    std::ranges::sort(clusters[i].first);
    clusters[i].second += clusters[j].second;
    questions.push_back(clusters[i].first);
    clusters.erase(clusters.begin() + j);
  }
  return questions;
}

/// A leaf, with the best way to split it.
struct Bud {
  int node = 0;
  Members members;
  FrameSums sums = {};
  PhoneSet::Node question = {};
  double gain = 0;
};

Bud examine_leaf(int node, Members members, const std::vector<std::vector<int>>& questions,
                 double least_frames) {
  Bud bud{node, std::move(members)};
  for (const auto* member : bud.members) bud.sums += member->second;
  for (const int side : {-1, 1}) {
    for (const std::vector<int>& phones : questions) {
      const PhoneSet::Node question{side, phones, 0};
      FrameSums yes;
      FrameSums no;
      for (const auto* member : bud.members)
        (question.says_yes(member->first.first) ? yes : no) += member->second;
      if (std::min(yes.frames, no.frames) < least_frames) continue;
      const double gain = yes.log_likelihood() + no.log_likelihood() - bud.sums.log_likelihood();
      if (gain <= bud.gain) continue;
      bud.gain = gain;
      bud.question = question;
    }
  }
  return bud;
}

}  // namespace

void FrameSums::add(std::span<const float> frame) {
  sums.resize(frame.size());
  squares.resize(frame.size());
  for (int k = 0; k < count(frame); ++k) {
    sums[k] += frame[k];
    squares[k] += frame[k] * frame[k];
  }
  ++frames;
}

FrameSums& FrameSums::operator+=(const FrameSums& other) {
  if (frames == 0) return *this = other;
  for (int k = 0; k < count(other.sums); ++k) {
    sums[k] += other.sums[k];
    squares[k] += other.squares[k];
  }
  frames += other.frames;
  return *this;
}

hmm::Mixture FrameSums::gaussian() const {
  std::vector<double> means;
  std::vector<double> variances;
  for (int k = 0; k < count(sums); ++k) {
    means.push_back(sums[k] / frames);
    variances.push_back(std::max(squares[k] / frames - means[k] * means[k], kLeastVariance));
  }
  return hmm::Mixture::single(means, variances);
}

double FrameSums::log_likelihood() const {
  const hmm::Mixture fitted = gaussian();
  double total = 0;
  for (const double variance : fitted.covariances.values())
    total -= frames / 2 * std::log(variance);
  return total;
}

std::vector<FrameSums> tie_states(const TriphoneSums& sums, int most_leaves, double least_frames,
                                  int first_emission, PhoneSet& phones) {
  const std::vector<std::vector<int>> questions = phone_questions(sums, count(phones.names));
  std::vector<Members> roots(phones.nodes.size());
  for (const auto& entry : sums)
    roots[entry.first.first.phone * phones.states + entry.first.second].push_back(&entry);
  std::vector<Bud> leaves;
  for (int root = 0; root < count(roots); ++root)
    leaves.push_back(examine_leaf(root, roots[root], questions, least_frames));

  while (count(leaves) < most_leaves) {
    Bud& best = *std::ranges::max_element(leaves, {}, &Bud::gain);
    if (best.gain <= 0) break;
    Members yes;
    Members no;
    for (const auto* member : best.members)
      (best.question.says_yes(member->first.first) ? yes : no).push_back(member);
    const int next = count(phones.nodes);
    phones.nodes[best.node] = best.question;
    phones.nodes[best.node].next = next;
    phones.nodes.resize(next + 2);
    best = examine_leaf(next, yes, questions, least_frames);
    leaves.push_back(examine_leaf(next + 1, no, questions, least_frames));
  }

  std::vector<FrameSums> frames;
  for (const Bud& leaf : leaves) {
    phones.nodes[leaf.node].next = first_emission + count(frames);
    frames.push_back(leaf.sums);
  }
  return frames;
}

}  // namespace bakis
