#include "cli/option.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace bakis::app {
namespace {

template <class Number>
void parse_option_number(const std::string& text, Number& value) {
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, value);
  if (parsed.ec == std::errc::result_out_of_range) {
    throw UsageError(fmt::format("{} is out of range", text));
  }
  if (parsed.ec != std::errc() || parsed.ptr != end || !std::isfinite(value)) {
    throw UsageError(
        fmt::format("'{}' is not a {}number", text, std::is_integral_v<Number> ? "whole " : ""));
  }
}

void check_option_bounds(const std::string& text, double lowest, double highest) {
  std::vector<double> values;
  parse_value(text, values);
  for (const double value : values) {
    if (value >= lowest && value <= highest) continue;
    throw UsageError(std::isinf(highest)
                         ? fmt::format("must be at least {}, not {}", lowest, value)
                         : fmt::format("must be from {} to {}, not {}", lowest, highest, value));
  }
}

}  // namespace

Option& Option::required() {
  is_required = true;
  return shown_default("");
}

Option& Option::range(double lowest, double highest) {
  bounds = {lowest, highest};
  return *this;
}

Option& Option::shown_default(std::string text) {
  default_text = std::move(text);
  return *this;
}

void Option::accept(const std::string& text) const {
  try {
    if (!choices.empty() && std::find(choices.begin(), choices.end(), text) == choices.end()) {
      throw UsageError(fmt::format("'{}' is not one of {}", text, fmt::join(choices, ", ")));
    }
    if (bounds) check_option_bounds(text, bounds->first, bounds->second);
    store(text);
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("{}: {}", names.substr(names.rfind(',') + 1), error.what()));
  }
}

void parse_value(const std::string& text, int& value) { parse_option_number(text, value); }
void parse_value(const std::string& text, std::uint64_t& value) {
  parse_option_number(text, value);
}
void parse_value(const std::string& text, float& value) { parse_option_number(text, value); }
void parse_value(const std::string& text, double& value) { parse_option_number(text, value); }
void parse_value(const std::string& text, std::string& value) { value = text; }

void parse_value(const std::string& text, std::filesystem::path& value) {
  if (text.empty()) throw UsageError("the name is empty");
  value = text;
}

std::vector<std::string> split_at_commas(const std::string& text) {
  std::vector<std::string> items(1);
  for (const char c : text) {
    if (c == ',') {
      items.emplace_back();
    } else if (c != ' ') {
      items.back() += c;
    }
  }
  return items;
}

}  // namespace bakis::app
