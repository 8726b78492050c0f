#pragma once

#include <portaudio.h>

namespace bakis::app {

/// Loads PortAudio on first use: linking it, with ALSA and JACK, would slow the start of every
/// other command. Throws Error.
void* portaudio_symbol(const char* name);

}  // namespace bakis::app

/// One of PortAudio's functions: PORTAUDIO(Pa_Initialize)().
#define PORTAUDIO(function) \
  (reinterpret_cast<decltype(&(function))>(::bakis::app::portaudio_symbol(#function)))
