#include "cli/parser.hpp"

// CLI11 is slow to compile, so no other file includes it.
#include <CLI/CLI.hpp>
#include <algorithm>

#include "cli/console.hpp"
#include "cli/help.hpp"

namespace bakis::app {
namespace {

void declare_option(CLI::App& parser, const Option& option) {
  if (option.is_flag()) {
    parser.add_flag_callback(option.names, [&option] { option.accept(""); });
    return;
  }
  CLI::Option* declared = parser.add_option(option.names, [&option](const CLI::results_t& values) {
    for (const std::string& value : values) option.accept(value);
    return true;
  });
  declared->required(option.is_required);
  // A named list takes one value each time it is given, so it cannot swallow the files after it.
  declared->multi_option_policy(option.is_list ? CLI::MultiOptionPolicy::TakeAll
                                               : CLI::MultiOptionPolicy::TakeLast);
  if (option.is_list && option.is_positional()) declared->expected(1, -1)->allow_extra_args();
}

/// Fills the command's options, and says whether to run it.
bool parse_options(const Command& command, const std::string& path,
                   std::vector<std::string> arguments) {
  CLI::App parser;
  parser.set_version_flag("--version", "");
  for (const Option& option : command.options) declare_option(parser, option);
  try {
    std::reverse(arguments.begin(), arguments.end());  // as CLI11 takes them
    parser.parse(std::move(arguments));
    return true;
  } catch (const CLI::CallForHelp&) {
    print(help_text(command, path));
  } catch (const CLI::CallForVersion&) {
    print("bakis " BAKIS_VERSION "\n");
  } catch (const CLI::ParseError& error) {
    throw UsageError(fmt::format("{} (see '{} --help')", error.what(), path));
  }
  return false;
}

}  // namespace

int run_command_line(const Command& root, std::vector<std::string> arguments) {
  if (!arguments.empty() && arguments.front() == "help") {
    arguments.erase(arguments.begin());
    arguments.emplace_back("--help");
  }
  const Command* command = &root;
  std::string path = root.name;
  while (!command->run && !arguments.empty() && !arguments.front().starts_with('-')) {
    const auto named = std::find_if(command->subcommands.begin(), command->subcommands.end(),
                                    [&](const Command& c) { return c.name == arguments.front(); });
    if (named == command->subcommands.end()) {
      throw UsageError(
          fmt::format("'{}' is not a command (see '{} --help')", arguments.front(), path));
    }
    command = &*named;
    path += ' ' + command->name;
    arguments.erase(arguments.begin());
  }
  if (!parse_options(*command, path, std::move(arguments))) return kSuccess;
  if (command->run) return command->run();
  write_stderr(help_text(*command, path));
  return kWrongUsage;
}

}  // namespace bakis::app
