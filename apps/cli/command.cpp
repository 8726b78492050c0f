#include "cli/command.hpp"

namespace bakis::app {

Command::Command(std::string command_name, std::string command_summary)
    : name(std::move(command_name)), summary(std::move(command_summary)) {}

Command& Command::subcommand(std::string command_name, std::string command_summary) {
  return subcommands.emplace_back(std::move(command_name), std::move(command_summary));
}

void Command::example(std::string line, std::string purpose) {
  examples.push_back({std::move(line), std::move(purpose)});
}

Option& Command::custom(std::string names, std::string value_name, std::string help,
                        std::function<void(const std::string&)> store) {
  Option& added = options.emplace_back();
  added.names = std::move(names);
  added.value_name = std::move(value_name);
  added.help = std::move(help);
  added.heading = added.is_positional() ? "Arguments" : heading_;
  added.store = std::move(store);
  return added;
}

}  // namespace bakis::app
