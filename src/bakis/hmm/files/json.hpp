#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace bakis::hmm {

/// A JSON value whose objects keep their order and any repeated keys, since the order of states
/// matters and a repeated one is a mistake to report. nlohmann's own trees drop one or the other.
/// The accessors throw Error if the value is of another kind.
struct Json {
  enum class Kind { other, number, text, list, object };

  Kind kind = Kind::other;
  double value = 0;
  std::string string;
  std::string key;  ///< If it is a member of an object.
  std::vector<Json> children;

  double number() const;
  const std::string& text() const;
  const std::vector<Json>& list() const;
  const std::vector<Json>& members() const;

  /// Throws Error unless each key is one of `allowed` or "comment", and appears once.
  void check_fields(std::initializer_list<std::string_view> allowed) const;
  /// The member with this lower-case key, in any case; or null.
  const Json* find(std::string_view field) const;
  const Json& at(std::string_view field) const;
};

/// Throws Error, with the line.
Json parse_json(std::string_view text);

/// `text` as a JSON string.
std::string json_string(std::string_view text);

}  // namespace bakis::hmm
