#include "cli/fields.hpp"

#include <nlohmann/json.hpp>

#include "cli/console.hpp"

namespace bakis::app {

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string tsv_field(std::string_view text) {
  std::string doubled;
  for (const char c : text) doubled.append(c == '\\' ? 2 : 1, c);
  return printable(doubled);
}

std::string ctm_field(std::string_view text) {
  std::string field(text);
  for (char& c : field) {
    if (static_cast<unsigned char>(c) <= ' ') c = '_';
  }
  return field;
}

}  // namespace bakis::app
