#include "bakis/recognizer/language/jsgf/scope.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bakis/support/files.hpp"

namespace bakis::jsgf {
namespace {

/// "a.b" and "c" of "a.b.c".
std::string_view qualifier(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  return name.substr(0, dot == std::string_view::npos ? 0 : dot);
}
std::string_view simple_name(std::string_view name) { return name.substr(name.rfind('.') + 1); }

/// Whether `given` is the grammar's name, with or without its package, or is no name at all.
bool may_mean(std::string_view given, std::string_view grammar) {
  return given.empty() || given == grammar || given == simple_name(grammar);
}

const Rule* rule_named(const File& file, std::string_view name) {
  const auto found = file.rules.find(name);
  return found == file.rules.end() ? nullptr : &found->second;
}

std::string shown_rule(std::string_view name) { return in_quotes(fmt::format("<{}>", name)); }

}  // namespace

Scope::Scope(std::string_view bytes, const std::filesystem::path& path)
    : folder_(path.parent_path()), main_(&add(bytes, path)) {}

const File& Scope::add(std::string_view bytes, const std::filesystem::path& path) {
  const File& file = files_[path] = parse(clean_text(bytes, path.string()), path);
  grammars_.try_emplace(file.name, &file);
  for (const Import& wanted : file.imports) {
    const Place place{file.path, wanted.line};
    if (qualifier(wanted.name).empty())
      place.fail("write an import as <grammar.rule> or <grammar.*>");
    load(qualifier(wanted.name), place);
    if (simple_name(wanted.name) != "*") public_rule(wanted.name, place);
  }
  return file;
}

const File& Scope::load(std::string_view grammar, const Place& use) {
  constexpr std::size_t kMostFiles = 100;
  if (const auto known = grammars_.find(grammar); known != grammars_.end()) return *known->second;
  if (grammar.starts_with('.') || grammar.find('/') != std::string_view::npos) {
    use.fail(in_quotes(grammar) + " is not the name of a grammar");
  }
  std::string nested(grammar);
  std::replace(nested.begin(), nested.end(), '.', '/');
  for (const std::string_view stem : {std::string_view(nested), grammar, simple_name(grammar)}) {
    for (const std::string_view extension : {".gram", ".jsgf"}) {
      const std::filesystem::path path = folder_ / fmt::format("{}{}", stem, extension);
      std::error_code ignored;
      if (!std::filesystem::is_regular_file(path, ignored)) continue;
      if (!files_.contains(path)) {
        if (files_.size() == kMostFiles) {
          use.fail(fmt::format("imports pass the limit of {} files", kMostFiles));
        }
        add(read_file(path, kMostFileBytes), path);
      }
      return *(grammars_[std::string(grammar)] = &files_[path]);
    }
  }
  use.fail(fmt::format("cannot find the grammar {}: there is no file {}", in_quotes(grammar),
                       in_quotes((folder_ / nested).string() + ".gram")));
}

FoundRule Scope::public_rule(std::string_view full_name, const Place& use) {
  const File& file = load(qualifier(full_name), use);
  const Rule* rule = rule_named(file, simple_name(full_name));
  if (rule == nullptr || !rule->is_public) {
    use.fail(
        fmt::format("{} has no public rule {}", file.path, shown_rule(simple_name(full_name))));
  }
  return {&file, rule};
}

FoundRule Scope::find(const File& user, std::string_view name, int line) {
  const Place use{user.path, line};
  const std::string_view grammar = qualifier(name);
  const std::string_view simple = simple_name(name);
  const Rule* own = rule_named(user, may_mean(grammar, user.name) ? simple : name);
  if (own != nullptr) return {&user, own};

  FoundRule found;
  for (const Import& imported : user.imports) {
    const std::string_view wanted = simple_name(imported.name);
    if (wanted != "*" && wanted != simple) continue;
    if (!may_mean(grammar, qualifier(imported.name))) continue;
    const File& file = load(qualifier(imported.name), use);
    const Rule* rule = rule_named(file, simple);
    if (rule == nullptr || !rule->is_public) continue;
    if (found.rule != nullptr && found.rule != rule) {
      use.fail(fmt::format("{} is in both {} and {}; write it as <grammar.rule>", shown_rule(name),
                           found.file->path, file.path));
    }
    found = {&file, rule};
  }
  if (found.rule != nullptr) return found;
  if (grammar.empty()) use.fail(fmt::format("the rule {} is not defined", shown_rule(name)));
  return public_rule(name, use);  // a full name needs no import
}

}  // namespace bakis::jsgf
