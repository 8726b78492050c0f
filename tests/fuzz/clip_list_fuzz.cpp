#include "bakis/corpora/layouts/clips.hpp"
#include "fuzz.hpp"

void bakis::fuzz::try_input(std::string_view bytes) {
  parse_clip_list(clean_text(bytes, "input"), "set/input_list.txt");
}
