// Prints each utterance as soon as it ends, from raw samples on standard input:
//   arecord -q -t raw -f FLOAT_LE -r 16000 | recognize_stream

#include <array>
#include <bakis/bakis.hpp>
#include <cstdio>
#include <iostream>

void print(const std::vector<bakis::Result>& results) {
  for (const bakis::Result& result : results) {
    if (result.status == bakis::Status::recognized) std::cout << result.written() << std::endl;
    if (result.status == bakis::Status::rejected) std::cerr << result.reason << '\n';
  }
}

int main() try {
  bakis::Recognizer recognizer;
  recognizer.start({.sample_rate = 16000, .channels = 1});
  std::array<float, 320> chunk{};
  while (const std::size_t count = std::fread(chunk.data(), sizeof(float), chunk.size(), stdin)) {
    print(recognizer.push({chunk.data(), count}));
  }
  print(recognizer.finish());
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
