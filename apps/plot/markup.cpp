#include "plot/markup.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

extern "C" {
#include <b64/cencode.h>
}

#include "bakis/support/matrix.hpp"
#include "cli/console.hpp"

namespace bakis::app {
namespace {

/// Calls visit(code, bytes) for each character. A byte that is not UTF-8 has a negative code.
template <class Visit>
void for_each_character(std::string_view text, Visit visit) {
  while (!text.empty()) {
    utf8proc_int32_t code = -1;
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    const auto size = std::max<utf8proc_ssize_t>(utf8proc_iterate(bytes, count(text), &code), 1);
    visit(code, text.substr(0, size));
    text.remove_prefix(size);
  }
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string markup;
  for_each_character(printable(text), [&](int code, std::string_view bytes) {
    if (code < 0 || code == 0xFFFE || code == 0xFFFF) {  // XML allows none of these
      markup += "&#xFFFD;";
    } else if (bytes.find_first_of("&<>\"'") != std::string_view::npos) {
      markup += fmt::format("&#{};", code);
    } else {
      markup += bytes;
    }
  });
  return markup;
}

std::string data_url(std::string_view media_type, std::string_view bytes) {
  std::string code(2 * bytes.size() + 8, '\0');
  base64_encodestate state;
  base64_init_encodestate(&state);
  auto size = base64_encode_block(bytes.data(), count(bytes), code.data(), &state);
  size += base64_encode_blockend(code.data() + size, &state);
  code.resize(size);
  std::erase(code, '\n');
  return fmt::format("data:{};base64,{}", media_type, code);
}

int text_width(std::string_view text) {
  int width = 0;
  for_each_character(text, [&](int code, std::string_view /*bytes*/) {
    width += code < 0 ? 1 : utf8proc_charwidth(code);
  });
  return width;
}

}  // namespace bakis::app
