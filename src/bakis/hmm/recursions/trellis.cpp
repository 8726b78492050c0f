#include "bakis/hmm/recursions/trellis.hpp"

#include <type_traits>

#include "bakis/support/flush_to_zero.hpp"
#include "bakis/support/kernels/exponentials.hpp"

namespace bakis::hmm {
namespace {

template <class Number>
void weigh_links(const Graph& graph, const Graph::Adjacency& adjacency,
                 std::span<const double> transitions, std::vector<Number>& weights) {
  weights.clear();
  for (const Graph::Link& link : adjacency.links) {
    weights.push_back(Number(graph.arcs()[link.arc].probability(transitions)));
  }
}

template <class Number>
void clear_window(std::vector<Number>& values, Window window) {
  std::fill(values.begin() + window.first, values.begin() + window.last, Number());
}

}  // namespace

template <class Number>
void Trellis<Number>::load(const Graph& graph, std::span<const double> transitions, Scores scores) {
  graph_ = &graph;
  weigh_links(graph, graph.incoming(), transitions, a_in_);
  weigh_links(graph, graph.outgoing(), transitions, a_out_);

  const int slots = count(graph.emissions());
  check_cells(static_cast<std::size_t>(scores.frames()) * slots);
  b_.reshape(scores.frames(), slots);
  if constexpr (std::is_same_v<Number, double>) {
    for (int t = 0; t < b_.rows(); ++t) scores.gather(t, graph.emissions(), b_[t]);
    log_b_constants_ = kernels::exp_below_row_maxima(b_.values(), slots);
  } else {
    std::vector<double> row(slots);
    for (int t = 0; t < b_.rows(); ++t) {
      scores.gather(t, graph.emissions(), row.data());
      std::transform(row.begin(), row.end(), b_[t], LogNumber::exp);
    }
  }
}

/// sum_i alpha(i) a_ij
template <class Number>
inline Number Trellis<Number>::arrivals(int node, const Number* alpha) const {
  const Graph::Adjacency& in = graph_->incoming();
  Number sum{};
  for (int k = in.starts[node]; k < in.starts[node + 1]; ++k) {
    sum += alpha[in.links[k].node] * a_in_[k];
  }
  return sum;
}

/// alpha_t(j) = [sum_i alpha_t-1(i) a_ij] b_j(O_t)    if j emits
/// alpha_t(j) =  sum_i alpha_t(i) a_ij                if j is null
/// Returns their sum.
template <class Number>
Number Trellis<Number>::forward_step(Window window, const Number* b) {
  const std::vector<int>& slots = graph_->slots();
  const Number leak = leak_;
  Number total{};
  for (int j = window.first; j < window.last; ++j) {
    Number alpha = slots[j] == kNull ? arrivals(j, alpha_.data())
                                     : arrivals(j, previous_.data()) * b[slots[j]];
    alpha += leak;
    alpha_[j] = alpha;
    total += alpha;
  }
  return total;
}

template <class Number>
double Trellis<Number>::forward(Beam beam, double leak, bool keep_alphas) {
  const FlushToZero flush;
  const Graph& graph = *graph_;
  const int frames = b_.rows();
  if (keep_alphas) check_cells(graph, frames, beam);
  const bool prunes = beam.prunes(graph);
  const auto margin = static_cast<Number>(LogNumber::exp(-beam.width));
  leak_ = Number(leak);
  alpha_.assign(graph.nodes(), Number());
  previous_ = alpha_;
  windows_.assign(1, graph.first_window());
  c_.assign(1, Number(1));

  alpha_[0] = Number(1);
  for (int j = 1; j < windows_[0].last; ++j) {
    if (graph.slots()[j] != kNull) continue;
    alpha_[j] = arrivals(j, alpha_.data());
    alpha_[j] += leak_;
  }
  alphas_.resize(windows_[0].last);
  std::copy_n(alpha_.begin(), windows_[0].last, alphas_.begin());

  long double log_likelihood = log_b_constants_;  // the extra digits last a million frames
  for (int t = 1; t <= frames; ++t) {
    Window window = windows_.back();
    if (prunes)
      window = prune(graph, window, alpha_.data(), frames - t + 1, margin, beam.max_states);
    window = graph.next_window(window, frames - t);
    std::swap(alpha_, previous_);
    if (t >= 2) clear_window(alpha_, windows_[t - 2]);

    const Number total = forward_step(window, b_[t - 1]);
    if (!(Number() < total)) return kImpossible;
    const Number c = Number(1) / total;
    for (int j = window.first; j < window.last; ++j) alpha_[j] = alpha_[j] * c;
    log_likelihood += log_of(total);
    windows_.push_back(window);
    if (!keep_alphas) continue;
    c_.push_back(c);
    check_cells(alphas_.size() + window.size());
    alphas_.resize(alphas_.size() + window.size());
    std::copy_n(&alpha_[window.first], window.size(), alphas_.end() - window.size());
  }
  ending_ = arrivals(graph.nodes() - 1, alpha_.data());
  ending_ += leak_;
  return static_cast<double>(log_likelihood) + log_of(ending_);
}

/// beta_t(i)  = sum_j a_ij onward(j), where onward(j) is b_j(O_t+1) beta_t+1(j) if j emits,
///              and beta_t(j) if j is null
/// xi_t(i, j) = alpha_t(i) a_ij onward(j)
/// gamma_t(i) = alpha_t(i) beta_t(i)
/// Beta is scaled by alpha's coefficients, which divides xi and gamma by P(O | model).
template <class Number>
template <class Real>
double Trellis<Number>::backward(MatrixView<Real> occupancies) {
  const FlushToZero flush;
  const Graph::Adjacency& out = graph_->outgoing();
  const std::vector<int>& slots = graph_->slots();
  const std::vector<int>& emissions = graph_->emissions();
  constexpr double kSmallestGamma = std::numeric_limits<Real>::min();
  beta_.resize(graph_->nodes());
  onward_.assign(graph_->nodes(), Number());
  onward_.back() = Number(1) / ending_;
  xi_.assign(out.links.size(), Number());

  Number leaked = leak_ / ending_;
  std::size_t cell = alphas_.size();
  for (int t = b_.rows();; --t) {
    const Window window = windows_[t];
    cell -= window.size();
    const Number* alpha = &alphas_[cell];
    Number betas{};
    for (int i = window.last - 1; i >= window.first; --i) {
      const Number alpha_i = alpha[i - window.first];
      Number beta{};
      for (int k = out.starts[i]; k < out.starts[i + 1]; ++k) {
        const Number onward = onward_[out.links[k].node];
        beta += a_out_[k] * onward;
        xi_[k] += alpha_i * onward;
      }
      beta_[i] = beta;
      betas += beta;
      if (slots[i] == kNull) onward_[i] = beta;
    }
    leaked += leak_ * c_[t] * betas;
    if (t == 0) return static_cast<double>(leaked);

    onward_.back() = Number();
    if (t < b_.rows()) clear_window(onward_, windows_[t + 1]);
    const Number c = c_[t];
    const Number* b = b_[t - 1];
    Real* gammas = occupancies[t - 1];
    for (int i = window.first; i < window.last; ++i) {
      const Number beta = beta_[i];
      if (slots[i] == kNull) {
        onward_[i] = Number();
        continue;
      }
      onward_[i] = b[slots[i]] * c * beta;
      const auto gamma = static_cast<double>(alpha[i - window.first] * beta);
      gammas[emissions[slots[i]]] += static_cast<Real>(gamma < kSmallestGamma ? 0 : gamma);
    }
  }
}

template <class Number>
void Trellis<Number>::add_counts(std::span<double> counts) const {
  const std::vector<Graph::Link>& links = graph_->outgoing().links;
  for (int k = 0; k < count(links); ++k) {
    const int transition = graph_->arcs()[links[k].arc].transition;
    if (transition != kFixed) counts[transition] += static_cast<double>(a_out_[k] * xi_[k]);
  }
}

template class Trellis<double>;
template class Trellis<LogNumber>;
template double Trellis<double>::backward(MatrixView<float>);
template double Trellis<double>::backward(MatrixView<double>);
template double Trellis<LogNumber>::backward(MatrixView<float>);
template double Trellis<LogNumber>::backward(MatrixView<double>);

}  // namespace bakis::hmm
