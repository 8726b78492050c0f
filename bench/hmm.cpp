// Times the HMM library on a model and sequences that bench/hmm.py made. Prints the log likelihood,
// then the CPU seconds of forward, Viterbi and one Baum-Welch pass.

#include "bakis/hmm/hmm.hpp"

#include <fmt/core.h>

#include <ctime>
#include <limits>

namespace {

template <class Job>
double least_seconds(int repeats, const Job& job) {
  double least = std::numeric_limits<double>::infinity();
  for (int run = 0; run < repeats; ++run) {
    const std::clock_t start = std::clock();
    job();
    least = std::min(least, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return least;
}

void time_hmm(const char* model_file, const char* sequence_file, int repeats) {
  using namespace bakis::hmm;
  const Model model = read_model(model_file);
  const std::vector<Sequence> sequences = read_sequences(sequence_file, model).sequences;
  double log_likelihood = 0;
  const double forward = least_seconds(repeats, [&] { log_likelihood = score(model, sequences); });
  const double viterbi = least_seconds(repeats, [&] {
    const CompiledModel compiled(model);
    Solver solver(compiled);
    for (const Sequence& observations : sequences) solver.decode(observations);
  });
  FitOptions one_pass;
  one_pass.max_passes = 1;
  const double baum_welch = least_seconds(repeats, [&] {
    Model fitted = model;
    fit(fitted, sequences, one_pass);
  });
  fmt::print("{} {} {} {}\n", log_likelihood, forward, viterbi, baum_welch);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 4) throw bakis::Error("usage: bench_hmm MODEL SEQUENCES REPEATS");
  time_hmm(argv[1], argv[2], std::stoi(argv[3]));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
