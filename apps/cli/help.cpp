#include "cli/help.hpp"

#include <algorithm>
#include <sstream>

namespace bakis::app {
namespace {

/// `text` broken into lines of at most 80 columns. All but the first are indented.
std::string wrap_help(const std::string& text, std::size_t indent) {
  constexpr std::size_t kWidth = 80;
  std::string wrapped;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    while (indent + line.size() > kWidth && !line.starts_with(' ')) {
      const std::size_t space = line.rfind(' ', kWidth - indent);
      if (space == std::string::npos) break;
      wrapped += fmt::format("{}\n{:{}}", line.substr(0, space), "", indent);
      line.erase(0, space + 1);
    }
    wrapped += line + '\n';
  }
  return wrapped;
}

std::string help_entry(const std::string& term, const std::string& meaning, std::size_t indent) {
  const std::string start = "  " + term;
  const std::string text = wrap_help(meaning, indent);
  return start.size() + 2 <= indent ? fmt::format("{:{}}{}", start, indent, text)
                                    : fmt::format("{}\n{:{}}{}", start, "", indent, text);
}

std::string option_sections(const Command& command) {
  constexpr std::size_t kIndent = 26;
  std::vector<std::pair<std::string, std::string>> sections;
  for (const Option& option : command.options) {
    auto section = std::find_if(sections.begin(), sections.end(),
                                [&](const auto& known) { return known.first == option.heading; });
    if (section == sections.end()) section = sections.insert(section, {option.heading, ""});
    section->second += help_entry(option_term(option), option_meaning(option), kIndent);
  }
  std::string text;
  for (const auto& [heading, entries] : sections)
    text += fmt::format("\n{}:\n{}", heading, entries);
  return text;
}

}  // namespace

std::string option_term(const Option& option) {
  if (option.is_positional()) return option.value_name + (option.is_list ? "..." : "");
  std::string term = option.names;
  if (const auto comma = term.find(','); comma != std::string::npos) term.insert(comma + 1, " ");
  return option.is_flag() ? term : term + ' ' + option.value_name;
}

std::string usage_line(const Command& command, const std::string& path) {
  std::string line = path;
  if (!command.subcommands.empty()) line += " COMMAND";
  for (const Option& option : command.options) {
    const std::string term = option_term(option);
    if (option.is_required) {
      line += ' ' + term.substr(term.rfind(", ") == std::string::npos ? 0 : term.rfind(", ") + 2);
    } else if (option.is_positional()) {
      line += " [" + term + ']';
    }
  }
  return line + " [OPTIONS]";
}

std::string option_meaning(const Option& option) {
  if (option.default_text.empty()) return option.help;
  return fmt::format("{} (default: {})", option.help, option.default_text);
}

std::string help_text(const Command& command, const std::string& path) {
  std::string text =
      fmt::format("{}\nUsage: {}\n", wrap_help(command.summary, 0), usage_line(command, path));
  if (!command.details.empty()) text += '\n' + wrap_help(command.details, 0);
  if (!command.subcommands.empty()) text += "\nCommands:\n";
  for (const Command& sub : command.subcommands) text += help_entry(sub.name, sub.summary, 14);
  text += option_sections(command);
  if (!command.examples.empty()) text += "\nExamples:\n";
  for (const auto& [line, purpose] : command.examples) {
    text += fmt::format("  # {}\n  {}\n", purpose, line);
  }
  return text;
}

}  // namespace bakis::app
