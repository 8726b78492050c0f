#include <fmt/core.h>

#include <set>

#include "bakis/hmm/files/json.hpp"
#include "bakis/hmm/files/model_file.hpp"
#include "bakis/hmm/files/names.hpp"
#include "bakis/support/files.hpp"

namespace bakis::hmm {
namespace {

/// item(0), item(1)... with commas between, leaving out those that are empty.
template <class Item>
std::string comma_list(int items, const Item& item, std::string_view comma = ", ") {
  std::string text;
  for (int k = 0; k < items; ++k) {
    const std::string part = item(k);
    if (!part.empty()) text.append(text.empty() ? "" : comma).append(part);
  }
  return text;
}

/// Brackets are left out around a single item.
template <class Item>
std::string one_or_list(int items, const Item& item, std::string_view comma = ", ") {
  return items == 1 ? item(0) : "[" + comma_list(items, item, comma) + "]";
}

std::string number_list(std::span<const double> values) {
  return "[" + comma_list(count(values), [&](int k) { return fmt::format("{}", values[k]); }) + "]";
}

/// {"name": probability, ...} without the zeros.
template <class Name>
std::string by_name(std::span<const double> probabilities, const Name& name) {
  const auto member = [&](int k) {
    return probabilities[k] == 0 ? ""
                                 : fmt::format("{}: {}", json_string(name(k)), probabilities[k]);
  };
  return "{" + comma_list(count(probabilities), member) + "}";
}

std::string gaussian_json(const Mixture& mixture, int m) {
  const int size = mixture.dimensions();
  const MatrixView<const double> square{mixture.covariances[m], size, size, size};
  const auto row = [&](int r) { return number_list(square.row(r)); };
  return fmt::format(
      R"({{{}"mean": {}, {}}})",
      mixture.components() == 1 ? "" : fmt::format(R"("weight": {}, )", mixture.weights[m]),
      number_list(mixture.means.row(m)),
      mixture.full() ? R"("covariance": [)" + comma_list(size, row) + "]"
                     : R"("variance": )" + row(0));
}

class ModelWriter {
 public:
  explicit ModelWriter(const Model& model)
      : model_(model),
        emission_owners_(model.emissions(), kNull),
        row_owners_(model.transitions.size(), kNull),
        row_users_(model.transitions.size()) {
    for (const State& user : model.states) {
      if (!user.next.empty()) ++row_users_[user.row];
    }
  }

  std::string write() {
    const int states = count(model_.states);
    std::string text = "{\n";
    if (model_.is_discrete()) {
      text += fmt::format("  \"symbols\": {},\n",
                          one_or_list(model_.width(), [&](int s) { return symbols(s); }));
    }
    text += fmt::format("  \"start\": {},\n",
                        by_name(model_.start, [&](int s) { return model_.states[s].name; }));
    if (model_.has_final_states()) {
      text += fmt::format("  \"final\": [{}],\n", comma_list(states, [&](int s) {
                            return model_.states[s].final ? name(s) : "";
                          }));
    }
    return text + fmt::format("  \"states\": {{\n{}\n  }}\n}}\n",
                              comma_list(
                                  states, [&](int s) { return state(s); }, ",\n"));
  }

 private:
  static constexpr std::string_view kNextField = ",\n      ";
  static constexpr std::string_view kNextItem = ",\n               ";

  std::string name(int s) const { return json_string(model_.states[s].name); }

  std::string symbols(int stream) const {
    const auto symbol = [&](int k) { return json_string(model_.symbol_name(stream, k)); };
    return "[" + comma_list(model_.discrete.streams[stream].cols(), symbol) + "]";
  }

  std::string emit(int s) {
    const int id = model_.states[s].emission;
    if (emission_owners_[id] != kNull) return name(emission_owners_[id]);
    emission_owners_[id] = s;
    if (!model_.is_discrete()) {
      const Mixture& mixture = model_.mixtures[id];
      return one_or_list(
          mixture.components(), [&](int m) { return gaussian_json(mixture, m); }, kNextItem);
    }
    const auto stream = [&](int n) {
      return by_name(model_.discrete.streams[n].row(id),
                     [&](int k) { return model_.symbol_name(n, k); });
    };
    return one_or_list(model_.width(), stream, kNextItem);
  }

  std::string next(int s) {
    const std::vector<int>& to = model_.states[s].next;
    const std::vector<double>& row = model_.transitions[model_.states[s].row];
    int& owner = row_owners_[model_.states[s].row];
    if (owner != kNull) {
      return fmt::format(R"([{}], "next_like": {})",
                         comma_list(count(to), [&](int k) { return name(to[k]); }), name(owner));
    }
    owner = s;
    if (row_users_[model_.states[s].row] == 1 &&
        std::set<int>(to.begin(), to.end()).size() == to.size()) {
      return "{" +
             comma_list(count(to),
                        [&](int k) { return fmt::format("{}: {}", name(to[k]), row[k]); }) +
             "}";
    }
    const auto arc = [&](int k) {
      return fmt::format(R"({{"to": {}, "probability": {}}})", name(to[k]), row[k]);
    };
    return "[" + comma_list(count(to), arc, kNextItem) + "]";
  }

  std::string state(int s) {
    const State& written = model_.states[s];
    std::vector<std::string> fields;
    if (written.emission != kNull) fields.push_back(R"("emit": )" + emit(s));
    if (!written.duration.empty())
      fields.push_back(R"("duration": )" + number_list(written.duration));
    if (!written.next.empty()) fields.push_back(R"("next": )" + next(s));
    if (fields.empty()) return fmt::format("    {}: {{}}", name(s));
    return fmt::format("    {}: {{\n      {}\n    }}", name(s),
                       comma_list(
                           count(fields), [&](int k) { return fields[k]; }, kNextField));
  }

  const Model& model_;
  std::vector<int> emission_owners_;  // the first state to use each; later ones are tied to it
  std::vector<int> row_owners_;
  std::vector<int> row_users_;
};

}  // namespace

std::string to_json(const Model& model) {
  validate(model);
  Names states("state");  // refuses the names that could not be read back
  for (const State& state : model.states) states.add(state.name);
  for (const std::vector<std::string>& stream : model.symbols) {
    Names symbols("symbol");
    for (const std::string& symbol : stream) symbols.add(symbol);
  }
  return ModelWriter(model).write();
}

void write_model(const Model& model, const std::filesystem::path& file) {
  write_file(file, to_json(model));
}

}  // namespace bakis::hmm
