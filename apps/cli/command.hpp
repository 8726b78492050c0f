#pragma once

#include <fmt/core.h>

#include <deque>
#include <list>
#include <memory>

#include "cli/option.hpp"

namespace bakis::app {

enum ExitStatus { kSuccess = 0, kFailure = 1, kWrongUsage = 2, kNothingRecognized = 3 };

/// Declares a command: its arguments, its help and what it does. A subcommand's file has one
/// function like this, which subcommands.hpp declares and main.cpp calls:
///
///     void add_count(Command& bakis) {
///       Command& command = bakis.subcommand("count", "Count the words of each set");
///       auto& arguments = command.make<CountArguments>();
///       command.positional("SET", arguments.sets, "A manifest or folder").required();
///       command.option("--top", "N", arguments.top, "How many words to list").range(1, 100);
///       command.choice("--format", arguments.json, {{"text", false}, {"json", true}}, "Output");
///       command.example("bakis count train.tsv", "List the commonest words");
///       command.run = [&arguments] { return count_words(arguments); };
///     }
///
/// A target is a number, string or path, or a std::optional or std::vector of one. The value it
/// holds when it is declared is its default.
class Command {
 public:
  struct Example {
    std::string line;
    std::string purpose;
  };

  Command(std::string command_name, std::string command_summary);

  std::string name;
  std::string summary;  ///< one line
  std::string details;  ///< paragraphs for the help
  std::vector<Example> examples;
  std::deque<Option> options;
  std::list<Command> subcommands;
  /// Returns the exit status, or throws UsageError or Error. Not set if there are subcommands.
  std::function<int()> run;

  Command& subcommand(std::string command_name, std::string command_summary);
  void example(std::string line, std::string purpose);
  /// The help lists the options that follow under this heading.
  void heading(std::string text) { heading_ = std::move(text); }

  /// An object for the options to fill, which lives as long as the command.
  template <class T>
  T& make() {
    return *static_cast<T*>(owned_.emplace_back(std::make_shared<T>()).get());
  }

  /// An option whose value goes to `store`, which may throw UsageError.
  Option& custom(std::string names, std::string value_name, std::string help,
                 std::function<void(const std::string&)> store);

  // NOLINTBEGIN(performance-unnecessary-value-param): it misses the moves in a template

  /// Sets `target` to `value` when it is given.
  template <class T>
  Option& flag(std::string names, T& target, std::string help, bool value = true) {
    return custom(std::move(names), "", std::move(help),
                  [&target, value](const std::string& /*text*/) { target = value; });
  }

  template <class T>
  Option& option(std::string names, std::string value_name, T& target, std::string help) {
    Option& added = custom(std::move(names), std::move(value_name), std::move(help),
                           [&target](const std::string& text) { parse_value(text, target); });
    if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
      added.default_text = fmt::format("{}", target);
    }
    return added;
  }

  /// May be repeated. The values given replace the default.
  template <class T>
  Option& option(std::string names, std::string value_name, std::vector<T>& target,
                 std::string help) {
    Option& added = custom(std::move(names), std::move(value_name), std::move(help),
                           [&target, first = true](const std::string& text) mutable {
                             if (std::exchange(first, false)) target.clear();
                             parse_value(text, target);
                           });
    added.is_list = true;
    return added;
  }

  template <class T>
  Option& positional(const std::string& value_name, T& target, std::string help) {
    return option(value_name, value_name, target, std::move(help));
  }

  /// An option that takes one of a few names, each standing for a value.
  template <class T>
  Option& choice(std::string names, T& target,
                 const std::vector<std::pair<std::string, std::type_identity_t<T>>>& values,
                 std::string help) {
    Option& added = custom(std::move(names), "", std::move(help), [&target, values](auto& text) {
      for (const auto& value : values) {
        if (value.first == text) target = value.second;
      }
    });
    for (const auto& value : values) {
      added.value_name += (added.choices.empty() ? "" : "|") + value.first;
      added.choices.push_back(value.first);
      if (value.second == target) added.default_text = value.first;
    }
    return added;
  }

  // NOLINTEND(performance-unnecessary-value-param)

 private:
  std::string heading_ = "Options";
  std::vector<std::shared_ptr<void>> owned_;
};

}  // namespace bakis::app
