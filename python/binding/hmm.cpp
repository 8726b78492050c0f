#include "bakis/hmm/hmm.hpp"

#include "binding.hpp"

namespace bakis::python {
namespace {

using Table = Array<const double, 2>;
using Tables = std::vector<Table>;

Matrix<double> to_matrix(const Table& table) {
  if (table.size() > std::numeric_limits<int>::max()) throw Error("the array is too large");
  const int cols = static_cast<int>(table.shape(1));
  return Matrix<double>({table.data(), static_cast<int>(table.shape(0)), cols, cols});
}

std::vector<Matrix<double>> to_matrices(const Tables& tables) {
  std::vector<Matrix<double>> matrices;
  matrices.reserve(tables.size());
  for (const Table& table : tables) matrices.push_back(to_matrix(table));
  return matrices;
}

/// The result of `ask(solver, sequence)` for each sequence, compiling the model once.
template <class Ask>
auto solve_each(const hmm::Model& model, const Tables& tables, hmm::Columns columns,
                const Ask& ask) {
  const nb::gil_scoped_release release;
  const hmm::CompiledModel compiled(model, columns);
  hmm::Solver solver(compiled);
  std::vector<std::invoke_result_t<Ask, hmm::Solver&, hmm::Sequence>> answers;
  answers.reserve(tables.size());
  for (const Table& table : tables) answers.push_back(ask(solver, to_matrix(table)));
  return answers;
}

using Decoded = std::pair<double, Array<int, 1>>;

std::vector<Decoded> decode_each(const hmm::Model& model, const Tables& tables) {
  const auto decode = [](hmm::Solver& solver, const hmm::Sequence& observations) {
    hmm::Decoding path = solver.decode(observations);
    if (path.log_probability == hmm::kImpossible) throw hmm::ImpossibleSequence();
    return path;
  };
  std::vector<Decoded> paths;
  for (hmm::Decoding& path : solve_each(model, tables, hmm::Columns::emission_ids, decode)) {
    paths.emplace_back(path.log_probability, to_array(std::move(path.states)));
  }
  return paths;
}

std::vector<Array<double, 2>> posteriors_of_each(const hmm::Model& model, const Tables& tables) {
  const auto posteriors = [](hmm::Solver& solver, const hmm::Sequence& observations) {
    MatrixView<const double> gamma;
    if (solver.posteriors(observations, gamma) == hmm::kImpossible) throw hmm::ImpossibleSequence();
    return Matrix<double>(gamma);
  };
  std::vector<Array<double, 2>> gammas;
  for (Matrix<double>& gamma : solve_each(model, tables, hmm::Columns::states, posteriors)) {
    gammas.push_back(to_array(std::move(gamma)));
  }
  return gammas;
}

/// The fitted copy, the log likelihood at each pass, and whether it converged.
std::tuple<hmm::Model, std::vector<double>, bool> fit_copy(hmm::Model model, const Tables& tables,
                                                           int passes, double tolerance,
                                                           int components, int threads) {
  hmm::FitOptions options;
  options.max_passes = passes;
  options.tolerance = tolerance;
  options.components = components;
  options.threads = threads;
  options.on_pass = [](int /*pass*/, double /*log_likelihood*/) { check_signals(); };
  const hmm::FitReport report = hmm::fit(model, to_matrices(tables), options);
  if (!report.impossible.empty()) throw hmm::ImpossibleSequence();
  return {std::move(model), report.log_likelihoods, report.stop == hmm::Stop::converged};
}

void bind_hmm_makers(nb::class_<hmm::Model>& type) {
  type.def_static("fully_connected", &hmm::fully_connected)
      .def_static("left_right", &hmm::left_right)
      .def_static("from_matrix",
                  [](std::vector<double> start, const Table& a) {
                    return hmm::from_matrix(std::move(start), to_matrix(a));
                  })
      .def_static("load", &hmm::read_model, Unlocked())
      .def("with_symbols", &hmm::with_symbols)
      .def(
          "with_gaussians",
          [](const hmm::Model& shape, const Tables& data, bool full, std::uint64_t seed) {
            const auto covariance = full ? hmm::Covariance::full : hmm::Covariance::diagonal;
            return hmm::with_gaussians(shape, to_matrices(data), covariance, seed);
          },
          Unlocked())
      .def("with_table",
           [](hmm::Model model, const Table& b) {
             model.discrete.streams = {to_matrix(b)};
             hmm::validate(model);
             return model;
           })
      .def("with_mixtures", [](hmm::Model model, const std::vector<hmm::Mixture>& mixtures) {
        model.mixtures = mixtures;
        hmm::validate(model);
        return model;
      });
}

}  // namespace

void bind_hmm(nb::module_& module) {
  constexpr auto kOwned = nb::rv_policy::reference;  // the array has its own owner
  nb::class_<hmm::Mixture>(module, "Mixture")
      .def("__init__",
           [](hmm::Mixture* self, std::vector<double> weights, const Table& means,
              const Table& covariances) {
             new (self) hmm::Mixture{std::move(weights), to_matrix(means), to_matrix(covariances)};
           })
      .def_ro("weights", &hmm::Mixture::weights)
      .def_prop_ro("full", &hmm::Mixture::full)
      .def_prop_ro(
          "means", [](const hmm::Mixture& self) { return to_array(self.means); }, kOwned)
      .def_prop_ro(
          "covariances", [](const hmm::Mixture& self) { return to_array(self.covariances); },
          kOwned);

  // Python never changes one, so threads may share it.
  nb::class_<hmm::Model> type(module, "Hmm");
  bind_hmm_makers(type);
  type.def_ro("start", &hmm::Model::start)
      .def_ro("mixtures", &hmm::Model::mixtures)
      .def_prop_ro("is_discrete", &hmm::Model::is_discrete)
      .def("transitions", [](const hmm::Model& self) { return to_array(self.transition_matrix()); })
      .def("table", [](const hmm::Model& self) { return to_array(self.discrete.streams.at(0)); })
      .def("save", &hmm::write_model, Unlocked())
      .def("fitted", &fit_copy, Unlocked())
      .def(
          "score",
          [](const hmm::Model& self, const Tables& tables) {
            return hmm::score(self, to_matrices(tables));
          },
          Unlocked())
      .def("decode", &decode_each)
      .def("posteriors", &posteriors_of_each)
      .def("sample", [](const hmm::Model& self, int frames, std::uint64_t seed) {
        hmm::Sample drawn = unlocked([&] { return hmm::sample(self, frames, seed); });
        return std::pair(to_array(std::move(drawn.observations)),
                         to_array(std::move(drawn.states)));
      });
}

}  // namespace bakis::python
