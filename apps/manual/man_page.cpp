#include "manual/man_page.hpp"

#include <sstream>

#include "cli/help.hpp"

namespace bakis::app {
namespace {

/// Lines that roff prints as they are, so that options and quotes can be copied into a shell.
std::string roff_lines(const std::string& text) {
  std::string escaped;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line); escaped += '\n') {
    if (line.starts_with('.')) escaped += "\\&";
    for (const char c : line) {
      escaped += c == '\\' ? "\\e" : c == '-' ? "\\-" : c == '\'' ? "\\(aq" : std::string(1, c);
    }
  }
  return escaped;
}

std::string roff_examples(const Command& command) {
  std::string text;
  for (const Command::Example& example : command.examples) {
    text += ".PP\n" + roff_lines(example.purpose + ':') + ".RS\n.EX\n" + roff_lines(example.line) +
            ".EE\n.RE\n";
  }
  return text;
}

std::string roff_sections(const Command& command, const std::string& path) {
  std::string text = fmt::format(".SS {}\n{}.PP\n.B\n{}", path, roff_lines(command.summary + '.'),
                                 roff_lines(usage_line(command, path)));
  if (!command.details.empty()) text += ".PP\n" + roff_lines(command.details);
  for (const Option& option : command.options) {
    text += ".TP\n.B\n" + roff_lines(option_term(option)) + roff_lines(option_meaning(option));
  }
  text += roff_examples(command);
  for (const Command& sub : command.subcommands) text += roff_sections(sub, path + ' ' + sub.name);
  return text;
}

}  // namespace

std::string man_page(const Command& root) {
  std::string commands;
  std::string sections;
  for (const Command& sub : root.subcommands) {
    commands += ".TP\n.B " + sub.name + '\n' + roff_lines(sub.summary);
    sections += roff_sections(sub, root.name + ' ' + sub.name);
  }
  return fmt::format(R"(.TH BAKIS 1 "" "bakis {}"
.nh
.ad l
.SH NAME
bakis \- {}
.SH SYNOPSIS
.B {}
{}.SH EXAMPLES
{}.SH COMMANDS
{}.SH EXIT STATUS
0 when every input was processed, 1 when one failed, 2 for wrong usage, and 3 when
.B listen \-\-once
recognized nothing.
.SH SEE ALSO
The manual, in share/doc/bakis/docs under the installation prefix.
)",
                     BAKIS_VERSION, root.summary, usage_line(root, root.name), commands,
                     roff_examples(root), sections);
}

}  // namespace bakis::app
