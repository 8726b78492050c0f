// Prints the digits in a recording: recognize_file call.wav

#include <bakis/bakis.hpp>
#include <iostream>

int main(int argc, char** argv) try {
  if (argc != 2) throw bakis::Error("usage: recognize_file FILE");

  bakis::Recognizer recognizer;
  for (const bakis::Result& result : recognizer.recognize(argv[1])) {
    std::cout << result.written() << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
