#include "bakis/corpora/layouts/sphinx.hpp"
#include "fuzz.hpp"

void bakis::fuzz::try_input(std::string_view bytes) {
  const std::string fileids = take_file(bytes);
  parse_sphinx(fileids, take_file(bytes), "set/input.fileids");
}
