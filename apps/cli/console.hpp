#pragma once

#include <string>
#include <string_view>

#include "bakis/support/error.hpp"

namespace bakis::app {

// Results go to stdout and everything else to stderr. These calls are safe from any thread.

/// Makes a closed pipe end the program quietly, and keeps files off closed standard descriptors.
void prepare_standard_streams();

class OutputError : public Error {
 public:
  using Error::Error;
};

/// Writes to stdout. Throws OutputError if that fails, and ends the program if stdout is closed.
void print(std::string_view text);
void flush_output();

/// One line on stderr: "bakis: message".
void print_error(std::string_view message);
/// One line on stderr, as it is.
void print_note(std::string_view message);
void write_stderr(std::string_view text);

/// From now on, drops what libraries write to stderr; the calls here still reach it. ALSA, JACK and
/// PortAudio print a hundred lines on a healthy system, and PortAudio has no switch for it.
/// BAKIS_AUDIO_DEBUG in the environment keeps them. Call it before starting threads.
void silence_libraries();

/// Whether stderr is a terminal that can redraw a line.
bool on_terminal();
int terminal_columns();

/// Shows a line on the terminal until the next call, message or result; "" removes it. It must
/// fit terminal_columns(). Does nothing when stderr is not a terminal.
void show_status(std::string_view line);

enum class Colour { dim = 2, red = 31, green = 32, yellow = 33 };
/// `text` in a colour for stderr, unless that is not a terminal or NO_COLOR is set.
std::string coloured(std::string_view text, Colour colour);

/// `text` with control characters written as \t, \n, \r or \xNN, so that it stays on one line and
/// cannot steer a terminal.
std::string printable(std::string_view text);

}  // namespace bakis::app
