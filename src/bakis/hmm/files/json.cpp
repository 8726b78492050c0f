#include "bakis/hmm/files/json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "bakis/support/error.hpp"
#include "bakis/support/text.hpp"

namespace bakis::hmm {
namespace {

/// Receives the parser's events.
class TreeBuilder {
 public:
  explicit TreeBuilder(std::string_view text) : text_(text) {}
  Json take() { return std::move(open_[0].children[0]); }

  bool null() { return add(Json::Kind::other); }
  bool boolean(bool /*value*/) { return null(); }
  bool binary(nlohmann::json::binary_t& /*value*/) { return null(); }
  bool number_integer(std::int64_t value) {
    return add(Json::Kind::number, static_cast<double>(value));
  }
  bool number_unsigned(std::uint64_t value) {
    return add(Json::Kind::number, static_cast<double>(value));
  }
  bool number_float(double value, const std::string& /*text*/) {
    return add(Json::Kind::number, value);
  }
  bool string(std::string& text) { return add(Json::Kind::text, 0, trim(text)); }
  bool key(std::string& text) {
    key_ = trim(text);
    return true;
  }
  bool start_object(std::size_t /*size*/) { return open(Json::Kind::object); }
  bool start_array(std::size_t /*size*/) { return open(Json::Kind::list); }
  bool end_object() { return end_array(); }
  bool end_array() {
    open_[open_.size() - 2].children.push_back(std::move(open_.back()));
    open_.pop_back();
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) {
    const std::string_view read = text_.substr(0, std::max<std::size_t>(position, 1) - 1);
    std::string_view cause = error.what();  // "[id] context - cause; last read: text"
    cause = cause.substr(0, std::min(cause.find("; last read"), cause.find(" parsing '")));
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash == std::string_view::npos ? cause.find("] ") + 2 : dash + 3);
    throw Error(fmt::format("line {}: not valid JSON: {}",
                            std::count(read.begin(), read.end(), '\n') + 1, cause));
  }

 private:
  bool add(Json::Kind kind, double value = 0, std::string_view text = {}) {
    constexpr int kMaxValues = 5'000'000;
    if (++values_ > kMaxValues) throw Error(fmt::format("there are over {} values", kMaxValues));
    open_.back().children.push_back({kind, value, std::string(text), std::exchange(key_, {}), {}});
    return true;
  }

  bool open(Json::Kind kind) {
    constexpr std::size_t kMaxDepth = 32;
    if (open_.size() > kMaxDepth)
      throw Error(fmt::format("brackets are nested over {} deep", kMaxDepth));
    add(kind);
    Json opened = std::move(open_.back().children.back());
    open_.back().children.pop_back();
    open_.push_back(std::move(opened));
    return true;
  }

  std::string_view text_;
  std::vector<Json> open_ = std::vector<Json>(1);  // the first holds the whole document
  std::string key_;
  int values_ = 0;
};

void expect_kind(const Json& json, Json::Kind kind, std::string_view wanted) {
  if (json.kind == kind) return;
  throw Error(
      fmt::format("expected {}{}", wanted,
                  json.kind == Json::Kind::text ? ", not the text " + in_quotes(json.string) : ""));
}

}  // namespace

double Json::number() const {
  expect_kind(*this, Kind::number, "a number");
  return value;
}

const std::string& Json::text() const {
  expect_kind(*this, Kind::text, "a name in quotes");
  return string;
}

const std::vector<Json>& Json::list() const {
  expect_kind(*this, Kind::list, "a list in [ ]");
  return children;
}

const std::vector<Json>& Json::members() const {
  expect_kind(*this, Kind::object, "an object in { }");
  return children;
}

void Json::check_fields(std::initializer_list<std::string_view> allowed) const {
  for (const Json& member : members()) {
    const std::string field = normalize_word(member.key);
    if (field == "comment") continue;
    if (std::find(allowed.begin(), allowed.end(), field) == allowed.end()) {
      std::string known;
      for (const std::string_view name : allowed) known += fmt::format("{}, ", name);
      throw Error(fmt::format("unknown field {} (known: {}comment)", in_quotes(member.key), known));
    }
    if (find(field) != &member) throw Error(fmt::format("the field '{}' is given twice", field));
  }
}

const Json* Json::find(std::string_view field) const {
  for (const Json& member : members()) {
    if (normalize_word(member.key) == field) return &member;
  }
  return nullptr;
}

const Json& Json::at(std::string_view field) const {
  if (const Json* member = find(field)) return *member;
  throw Error(fmt::format("the field '{}' is missing", field));
}

Json parse_json(std::string_view text) {
  TreeBuilder builder(text);
  nlohmann::json::sax_parse(text, &builder, nlohmann::json::input_format_t::json, /*strict=*/true,
                            /*ignore_comments=*/true);
  return builder.take();
}

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace bakis::hmm
