#include "bakis/corpora/layouts/kaldi.hpp"
#include "fuzz.hpp"

void bakis::fuzz::try_input(std::string_view bytes) {
  KaldiTables tables{take_file(bytes), take_file(bytes)};
  if (!bytes.empty()) tables.utt2spk = take_file(bytes);
  if (!bytes.empty()) tables.segments = take_file(bytes);
  parse_kaldi(tables, "set");
}
