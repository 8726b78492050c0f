#include <cmath>

#include "../toy_models.hpp"
#include "bakis/recognizer/model/model_file.hpp"
#include "bakis/recognizer/model/spelling.hpp"
#include "bakis/recognizer/recognizer.hpp"
#include "fuzz.hpp"

// An input is a model file less its checksum, which the fuzzer could never get right.
void bakis::fuzz::try_input(std::string_view bytes) {
  Model model(decode_model(std::string(bytes) + model_checksum(bytes)));
  if (!model.data().inventory.phones.names.empty()) {
    static const Lexicon lexicon = Lexicon::parse("aha AH AH AH", "lexicon");
    model = with_words(model, lexicon, lexicon.words());
  }
  std::vector<float> chirp(model.sample_rate() / 4);
  for (int n = 0; n < count(chirp); ++n)
    chirp[n] = static_cast<float>(std::sin(1e-4 * n * n) * n / 2e4);
  const RecognizerOptions options{.length = Length{1, 2}, .alternatives = 2};
  for (const Result& result : Recognizer(model, options).recognize(chirp, {model.sample_rate()}))
    require(result.confidence >= 0 && result.confidence <= 1);
}

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

// Seeds are made here, so that they follow the format: now and then an input starts afresh.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
  using namespace bakis;
  if (seed % 64 != 0) return LLVMFuzzerMutate(data, size, room);
  const std::string file =
      encode_model(test::toy_model(static_cast<int>(seed / 64 % test::kToyModels)));
  size = std::min(file.size() - model_checksum("").size(), room);
  std::copy_n(file.begin(), size, data);
  return size;
}
