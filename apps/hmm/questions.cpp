// bakis hmm score, decode and posteriors

#include "cli/console.hpp"
#include "cli/fields.hpp"
#include "hmm/inputs.hpp"

namespace bakis::app {
namespace {

using HmmAnswer = std::function<void(const hmm::Model&, hmm::Solver&, const hmm::Sequence&)>;

/// A sequence that has no answer is named, and the rest are still done.
int answer_each(const HmmArguments& arguments, const HmmAnswer& answer) {
  const HmmInputs inputs(arguments);
  const hmm::CompiledModel compiled(inputs.model);
  hmm::Solver solver(compiled);
  int status = kSuccess;
  for (int n = 0; n < count(inputs.sequences); ++n) {
    try {
      answer(inputs.model, solver, inputs.sequences[n]);
    } catch (const Error& error) {
      print_error(inputs.places[n] + ": " + error.what());
      status = kFailure;
    }
  }
  return status;
}

void add_hmm_score(Command& parent) {
  Command& command =
      parent.subcommand("score", "Print the natural log of each sequence's probability");
  auto& arguments = command.make<HmmArguments>();
  arguments.declare(command);
  command.example("bakis hmm score weather.json week.txt", "How likely is this week?");
  command.run = [&arguments] {
    return answer_each(arguments, [&](auto& /*model*/, auto& solver, auto& observations) {
      const std::string result = hmm_number(solver.score(observations), arguments.json);
      print(arguments.json ? fmt::format("{{\"log_likelihood\": {}}}\n", result) : result + "\n");
    });
  };
}

struct HmmDecodeArguments : HmmArguments {
  hmm::Beam beam;
  bool by_frame = false;
};

void print_decoding(const HmmDecodeArguments& arguments, const hmm::Model& model,
                    hmm::Solver& solver, const hmm::Sequence& observations) {
  const bool json = arguments.json;
  if (arguments.by_frame) {
    const std::string states = state_names(model, hmm::likeliest_states(model, observations), json);
    print(json ? fmt::format("{{\"states\": {}}}\n", states) : states + "\n");
    return;
  }
  const hmm::Decoding best = solver.decode(observations, arguments.beam);
  const std::string score = hmm_number(best.log_probability, json);
  const std::string states = state_names(model, best.states, json);
  print(json ? fmt::format("{{\"log_probability\": {}, \"states\": {}}}\n", score, states)
             : fmt::format("{}\t{}\n", score, states));
}

void add_hmm_decode(Command& parent) {
  Command& command =
      parent.subcommand("decode", "Print the likeliest path of states, after its log probability");
  auto& arguments = command.make<HmmDecodeArguments>();
  arguments.declare(command);
  command.option("--beam", "NATS", arguments.beam.width, "Drop states this far behind the best")
      .range(0)
      .shown_default("none");
  command.flag("--by-frame", arguments.by_frame, "Print the likeliest state of each frame instead");
  command.example("bakis hmm decode weather.json week.txt", "What was the weather?");
  command.run = [&arguments] {
    return answer_each(arguments, [&](auto& model, auto& solver, auto& observations) {
      print_decoding(arguments, model, solver, observations);
    });
  };
}

enum class HmmVariable { gamma, xi, alpha, beta };

struct HmmPosteriorArguments : HmmArguments {
  HmmVariable variable = HmmVariable::gamma;
};

struct HmmTable {
  std::vector<std::string> columns;
  Matrix<double> rows;
  int first_time = 0;
};

HmmTable variable_table(const hmm::Model& model, const hmm::Sequence& observations,
                        HmmVariable variable) {
  std::vector<std::string> states;
  std::vector<std::string> transitions;
  for (const hmm::State& state : model.states) states.push_back(state.name);
  if (variable == HmmVariable::gamma) return {states, hmm::predict_proba(model, observations), 1};
  hmm::Variables variables = hmm::forward_backward(model, observations);
  if (variable == HmmVariable::alpha) return {states, std::move(variables.log_alpha)};
  if (variable == HmmVariable::beta) return {states, std::move(variables.log_beta)};
  if (variables.log_likelihood == hmm::kImpossible) throw hmm::ImpossibleSequence();
  for (const hmm::State& state : model.states) {
    for (const int next : state.next) transitions.push_back(state.name + ">" + states[next]);
  }
  return {transitions, std::move(variables.xi)};
}

void print_hmm_table_as_json(const HmmTable& table) {
  print(fmt::format(R"({{"first_t": {}, "columns": [)", table.first_time));
  for (int c = 0; c < count(table.columns); ++c)
    print((c > 0 ? ", " : "") + json_string(table.columns[c]));
  print(R"(], "rows": [)");
  for (int r = 0; r < table.rows.rows(); ++r) {
    std::string row = r > 0 ? ", [" : "[";
    for (int c = 0; c < table.rows.cols(); ++c)
      row += (c > 0 ? ", " : "") + hmm_number(table.rows[r][c], true);
    print(row + "]");
  }
  print("]}\n");
}

void print_hmm_table(const HmmTable& table) {
  print("t");
  for (const std::string& column : table.columns) print("\t" + column);
  for (int r = 0; r < table.rows.rows(); ++r) {
    std::string row = fmt::format("\n{}", table.first_time + r);
    for (const double value : table.rows.row(r)) row += fmt::format("\t{:.4f}", value);
    print(row);
  }
  print("\n");
}

void add_hmm_posteriors(Command& parent) {
  Command& command =
      parent.subcommand("posteriors", "Print the probability of each state at each frame");
  auto& arguments = command.make<HmmPosteriorArguments>();
  arguments.declare(command);
  command.choice("--show", arguments.variable,
                 {{"gamma", HmmVariable::gamma},
                  {"xi", HmmVariable::xi},
                  {"alpha", HmmVariable::alpha},
                  {"beta", HmmVariable::beta}},
                 "State posteriors, transition posteriors, or the log of alpha or beta");
  command.example("bakis hmm posteriors weather.json week.txt", "How likely was rain on each day?");
  command.run = [&arguments] {
    return answer_each(arguments, [&](auto& model, auto& /*solver*/, auto& observations) {
      const HmmTable table = variable_table(model, observations, arguments.variable);
      (arguments.json ? print_hmm_table_as_json : print_hmm_table)(table);
    });
  };
}

}  // namespace

void add_hmm_questions(Command& parent) {
  add_hmm_score(parent);
  add_hmm_decode(parent);
  add_hmm_posteriors(parent);
}

}  // namespace bakis::app
