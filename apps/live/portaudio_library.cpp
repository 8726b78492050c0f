#include "live/portaudio_library.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include "bakis/support/error.hpp"

namespace bakis::app {

void* portaudio_symbol(const char* name) {
  static void* const library = dlopen("libportaudio.so.2", RTLD_LAZY);
  void* symbol = library != nullptr ? dlsym(library, name) : nullptr;
  if (symbol == nullptr) throw Error(fmt::format("microphones need PortAudio: {}", dlerror()));
  return symbol;
}

}  // namespace bakis::app
