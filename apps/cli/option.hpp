#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bakis/support/error.hpp"

namespace bakis::app {

/// The command line itself is wrong.
class UsageError : public Error {
 public:
  using Error::Error;
};

/// One flag, option or positional argument, as Command declares it.
struct Option {
  std::string names;       ///< "-o,--output", or "FILE" for a positional argument
  std::string value_name;  ///< "N"; empty for a flag
  std::string help;
  std::string heading;       ///< the part of the help that lists it
  std::string default_text;  ///< empty if the help shows none
  std::vector<std::string> choices;
  bool is_required = false;
  bool is_list = false;
  std::optional<std::pair<double, double>> bounds;
  /// Takes one value, or an empty one for a flag. Throws UsageError with the cause.
  std::function<void(const std::string&)> store;

  Option& required();
  /// Both ends are allowed.
  Option& range(double lowest, double highest = std::numeric_limits<double>::infinity());
  /// Replaces the default that the help shows; "" shows none.
  Option& shown_default(std::string text);

  bool is_positional() const { return !names.starts_with('-'); }
  bool is_flag() const { return value_name.empty(); }
  /// Checks and stores a value as typed. Throws UsageError with the option's name.
  void accept(const std::string& text) const;
};

// The types that an option can fill. A list of numbers may be given with commas.

void parse_value(const std::string& text, int& value);
void parse_value(const std::string& text, std::uint64_t& value);
void parse_value(const std::string& text, float& value);
void parse_value(const std::string& text, double& value);
void parse_value(const std::string& text, std::string& value);
void parse_value(const std::string& text, std::filesystem::path& value);

template <class T>
void parse_value(const std::string& text, std::optional<T>& value) {
  T parsed{};
  parse_value(text, parsed);
  value = std::move(parsed);
}

std::vector<std::string> split_at_commas(const std::string& text);

template <class T>
void parse_value(const std::string& text, std::vector<T>& values) {
  for (const auto& item : std::is_arithmetic_v<T> ? split_at_commas(text) : std::vector{text}) {
    parse_value(item, values.emplace_back());
  }
}

}  // namespace bakis::app
