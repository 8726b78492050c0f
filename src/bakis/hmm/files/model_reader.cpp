#include <fmt/core.h>

#include <cmath>
#include <numeric>
#include <set>

#include "bakis/hmm/distribution.hpp"
#include "bakis/hmm/files/json.hpp"
#include "bakis/hmm/files/model_file.hpp"
#include "bakis/hmm/files/names.hpp"
#include "bakis/hmm/model/compiled.hpp"
#include "bakis/hmm/model/shapes.hpp"
#include "bakis/support/files.hpp"
#include "bakis/support/text.hpp"

namespace bakis::hmm {
namespace {

/// Mends the rounding in typed probabilities, such as three of 0.333.
void forgive_rounding(std::span<double> probabilities) {
  const double error = std::abs(std::accumulate(probabilities.begin(), probabilities.end(), -1.0));
  if (error > 1e-12 && error < 2.5e-3) normalize(probabilities);
}

/// The items of a list; or the value alone, where brackets around one item may be left out.
std::span<const Json> one_or_more(const Json& json) {
  return json.kind == Json::Kind::list ? std::span(json.children) : std::span(&json, 1);
}

std::vector<double> read_numbers(const Json& json) {
  std::vector<double> numbers;
  for (const Json& item : one_or_more(json)) numbers.push_back(item.number());
  return numbers;
}

/// Calls take(index, probability) for each member of {"name": probability, ...}.
template <class Take>
void read_by_name(const Json& json, const Names& names, const Take& take) {
  std::set<int> seen;
  for (const Json& member : json.members()) {
    const int index = names.find(member.key);
    if (!seen.insert(index).second) throw Error(in_quotes(member.key) + " is given twice");
    take(index, member.number());
  }
}

void read_distribution(const Json& json, const Names& names, std::span<double> probabilities) {
  std::fill(probabilities.begin(), probabilities.end(), 0.0);
  read_by_name(json, names, [&](int index, double value) { probabilities[index] = value; });
  forgive_rounding(probabilities);
}

std::vector<double> read_covariance(const Json& gaussian, std::size_t dimensions) {
  const Json* variance = gaussian.find("variance");
  const Json* covariance = gaussian.find("covariance");
  if ((variance == nullptr) == (covariance == nullptr))
    throw Error("give either 'variance' or 'covariance'");
  const std::span<const Json> rows =
      variance != nullptr ? std::span(variance, 1) : one_or_more(*covariance);
  std::vector<double> values;
  for (const Json& row : rows) {
    const std::vector<double> numbers = read_numbers(row);
    if (numbers.size() != dimensions || (variance == nullptr && rows.size() != dimensions)) {
      throw Error(variance != nullptr
                      ? fmt::format("'variance' must have {} values, as the mean has", dimensions)
                      : fmt::format("'covariance' must be {0} rows of {0} values", dimensions));
    }
    values.insert(values.end(), numbers.begin(), numbers.end());
  }
  return values;
}

Mixture read_mixture(const Json& json) {
  const std::span<const Json> gaussians = one_or_more(json);
  if (gaussians.empty()) throw Error("a mixture needs a component");
  Mixture mixture;
  for (const Json& gaussian : gaussians) {
    if (gaussian.find("mean") == nullptr)
      throw Error("a Gaussian needs a 'mean', and a discrete model its 'symbols'");
    gaussian.check_fields({"weight", "mean", "variance", "covariance"});
    const std::vector<double> mean = read_numbers(gaussian.at("mean"));
    const Mixture one = Mixture::single(mean, read_covariance(gaussian, mean.size()));
    if (mixture.weights.empty()) mixture = {{}, {0, one.dimensions()}, {0, one.covariances.cols()}};
    if (one.dimensions() != mixture.dimensions() || one.full() != mixture.full()) {
      throw Error("the components differ in size or in kind of covariance");
    }
    const bool weighed = gaussians.size() > 1 || gaussian.find("weight") != nullptr;
    mixture.weights.push_back(weighed ? gaussian.at("weight").number() : 1);
    mixture.means.append(one.means);
    mixture.covariances.append(one.covariances);
  }
  forgive_rounding(mixture.weights);
  return mixture;
}

class ModelReader {
 public:
  /// The field being read, for messages.
  const std::string& where() const { return where_; }

  Model read(const Json& root) {
    root.check_fields({"symbols", "start", "states", "final"});
    const Json& start = root.at("start");
    const Json& states = root.at("states");
    where_ = "symbols: ";
    if (const Json* symbols = root.find("symbols")) read_symbols(*symbols);
    where_ = "states: ";
    for (const Json& state : states.members()) {
      state_names_.add(state.key);
      model_.states.emplace_back().name = compose_accents(state.key);
    }
    where_ = "start: ";
    model_.start.resize(model_.states.size());
    read_distribution(start, state_names_, model_.start);

    // A state may be tied to one further on, so ties wait until the rest is read.
    for (int s = 0; s < state_names_.size(); ++s) read_state(s, states.children[s]);
    for (int s = 0; s < state_names_.size(); ++s) read_ties(s, states.children);
    for (int s = 0; s < state_names_.size(); ++s) read_outputs(s, states.children[s]);
    where_ = "final: ";
    if (const Json* finals = root.find("final")) {
      for (const Json& name : one_or_more(*finals))
        model_.states[state_names_.find(name.text())].final = true;
    }
    where_.clear();
    return CompiledModel(model_).model;  // compiling finds what else may be wrong
  }

 private:
  const Json* enter(int state, const Json& json, std::string_view field) {
    where_ = fmt::format("state {}, {}: ", in_quotes(model_.states[state].name), field);
    return json.find(field);
  }

  void read_symbols(const Json& json) {
    const bool streams = !json.list().empty() && json.children[0].kind == Json::Kind::list;
    for (const Json& stream : streams ? std::span(json.children) : std::span(&json, 1)) {
      symbol_names_.emplace_back("symbol");
      model_.symbols.emplace_back();
      for (const Json& symbol : stream.list()) {
        const std::string name =
            symbol.kind == Json::Kind::number ? fmt::format("{}", symbol.value) : symbol.text();
        symbol_names_.back().add(name);
        model_.symbols.back().push_back(compose_accents(name));
      }
      model_.discrete.streams.emplace_back(0, symbol_names_.back().size());
    }
  }

  /// Returns the new emission id.
  int read_emission(const Json& json) {
    constexpr std::size_t kMaxTableCells = std::size_t{1} << 24U;
    const std::span<const Json> streams = one_or_more(json);
    if (!model_.is_discrete()) {
      model_.mixtures.push_back(read_mixture(json));
    } else if (streams.size() != symbol_names_.size() ||
               (!streams.empty() && streams[0].kind != Json::Kind::object)) {
      throw Error(fmt::format(
          R"(expected one {{"symbol": probability, ...}} for each stream, of which there are {})",
          symbol_names_.size()));
    }
    for (int s = 0; s < count(symbol_names_); ++s) {
      table_cells_ += symbol_names_[s].size();
      if (table_cells_ > kMaxTableCells)
        throw Error(fmt::format("emitting states x symbols is over {}", kMaxTableCells));
      read_distribution(streams[s], symbol_names_[s], model_.discrete.streams[s].grow(1).row(0));
    }
    return model_.emissions() - 1;
  }

  void read_state(int s, const Json& json) {
    where_ = fmt::format("state {}: ", in_quotes(model_.states[s].name));
    json.check_fields({"emit", "next", "next_like", "duration"});
    if (const Json* emit = enter(s, json, "emit");
        emit != nullptr && emit->kind != Json::Kind::text) {
      model_.states[s].emission = read_emission(*emit);
    }
    if (const Json* duration = enter(s, json, "duration")) {
      model_.states[s].duration = read_numbers(*duration);
      forgive_rounding(model_.states[s].duration);
    }
    const Json* next = enter(s, json, "next");
    if (next == nullptr || json.find("next_like") != nullptr) return;
    model_.set_transitions(s, {}, {});
    const auto add = [&](int to, double probability) {
      model_.states[s].next.push_back(to);
      model_.transitions.back().push_back(probability);
    };
    if (next->kind == Json::Kind::object) {
      read_by_name(*next, state_names_, add);
    } else {
      for (const Json& arc : one_or_more(*next)) {
        if (arc.kind != Json::Kind::object) throw Error(R"(expected {"state": probability, ...})");
        arc.check_fields({"to", "probability", "emit"});
        add(state_names_.find(arc.at("to").text()), arc.at("probability").number());
      }
    }
    forgive_rounding(model_.transitions.back());
  }

  /// The emission of the named state, which must spell it out.
  int tied_emission(const Json& name) const {
    const int emission = own_emissions_[state_names_.find(name.text())];
    if (emission == kNull)
      throw Error(in_quotes(name.text()) + " has no 'emit' of its own to share");
    return emission;
  }

  void read_ties(int s, const std::vector<Json>& states) {
    if (own_emissions_.empty()) {
      for (const State& state : model_.states) own_emissions_.push_back(state.emission);
    }
    State& state = model_.states[s];
    if (const Json* emit = enter(s, states[s], "emit");
        emit != nullptr && emit->kind == Json::Kind::text) {
      state.emission = tied_emission(*emit);
    }
    const Json* like = enter(s, states[s], "next_like");
    if (like == nullptr) return;
    const int other = state_names_.find(like->text());
    if (model_.states[other].next.empty() || states[other].find("next_like") != nullptr) {
      throw Error(in_quotes(like->text()) + " has no probabilities of its own to share");
    }
    if (states[other].at("next").kind != Json::Kind::list) {  // tools reorder an object's keys
      throw Error(R"(to fix their order, list the transitions of )" + in_quotes(like->text()) +
                  R"( as [{"to": "state", "probability": 0.5}, ...])");
    }
    state.row = model_.states[other].row;
    enter(s, states[s], "next");
    for (const Json& name : states[s].at("next").list())
      state.next.push_back(state_names_.find(name.text()));
  }

  void read_outputs(int s, const Json& json) {
    const Json* next = enter(s, json, "next");
    if (next == nullptr || next->kind != Json::Kind::list || json.find("next_like") != nullptr)
      return;
    for (int k = 0; k < count(next->children); ++k) {
      if (const Json* emit = next->children[k].find("emit")) {
        emit_on_transition(
            model_, s, k,
            emit->kind == Json::Kind::text ? tied_emission(*emit) : read_emission(*emit));
      }
    }
  }

  Model model_;
  Names state_names_{"state"};
  std::vector<Names> symbol_names_;
  std::vector<int> own_emissions_;
  std::size_t table_cells_ = 0;
  std::string where_;
};

}  // namespace

Model parse_model(std::string_view bytes, std::string_view name) {
  const std::string text = clean_text(bytes, name);
  ModelReader reader;
  try {
    return reader.read(parse_json(text));
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}{}", name, reader.where(), error.what()));
  }
}

Model read_model(const std::filesystem::path& file) {
  return parse_model(read_file(file, kMaxModelBytes), file.string());
}

}  // namespace bakis::hmm
