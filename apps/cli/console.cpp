#include "cli/console.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace bakis::app {
namespace {

std::atomic<bool> status_is_shown = false;
int message_descriptor = STDERR_FILENO;

void write_message(std::string_view text) {
  for (ssize_t written = 0; !text.empty(); text.remove_prefix(written)) {
    written = write(message_descriptor, text.data(), text.size());
    if (written <= 0) return;  // there is nowhere left to report it
  }
}

void check_stdout(bool written) {
  if (written) return;
  if (errno == EBADF) std::raise(SIGPIPE);  // closed from the start, as by >&-
  throw OutputError(fmt::format("cannot write to standard output: {}", std::strerror(errno)));
}

}  // namespace

void prepare_standard_streams() {
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGXFSZ, SIG_IGN);  // a write past the file size limit is then an ordinary error
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

void print(std::string_view text) {
  if (status_is_shown) show_status("");
  check_stdout(std::fwrite(text.data(), 1, text.size(), stdout) == text.size());
}

void flush_output() { check_stdout(std::fflush(stdout) == 0 && std::ferror(stdout) == 0); }

void write_stderr(std::string_view text) {
  if (status_is_shown) show_status("");
  std::fflush(stdout);  // keeps the order when both go to one place
  write_message(text);
}

void print_error(std::string_view message) {
  write_stderr(fmt::format("{} {}\n", coloured("bakis:", Colour::red), printable(message)));
}

void print_note(std::string_view message) { write_stderr(printable(message) + '\n'); }

void silence_libraries() {
  if (message_descriptor != STDERR_FILENO || std::getenv("BAKIS_AUDIO_DEBUG") != nullptr) return;
  const int nowhere = open("/dev/null", O_WRONLY);
  if (nowhere < 0) return;
  message_descriptor = dup(STDERR_FILENO);
  dup2(nowhere, STDERR_FILENO);
  close(nowhere);
}

bool on_terminal() {
  static const bool terminal = [] {
    const char* kind = std::getenv("TERM");
    return isatty(message_descriptor) == 1 && (kind == nullptr || std::strcmp(kind, "dumb") != 0);
  }();
  return terminal;
}

int terminal_columns() {
  winsize size{};
  return ioctl(message_descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

void show_status(std::string_view line) {
  if (!on_terminal()) return;
  status_is_shown = !line.empty();
  write_message(fmt::format("\r{}\x1b[K", line));
}

std::string coloured(std::string_view text, Colour colour) {
  const char* refusal = std::getenv("NO_COLOR");
  if (!on_terminal() || (refusal != nullptr && *refusal != '\0')) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(colour), text);
}

std::string printable(std::string_view text) {
  std::string shown;
  shown.reserve(text.size());
  for (const char c : text) {
    const auto code = static_cast<unsigned char>(c);
    if (code >= 0x20 && code != 0x7F) {
      shown += c;
    } else {
      shown += c == '\t'   ? "\\t"
               : c == '\n' ? "\\n"
               : c == '\r' ? "\\r"
                           : fmt::format("\\x{:02x}", code);
    }
  }
  return shown;
}

}  // namespace bakis::app
