#pragma once

#include "cli/command.hpp"

namespace bakis::app {

// Each of these stands in the file of that name, and main.cpp calls it.

void add_recognize(Command& bakis);
void add_listen(Command& bakis);
void add_devices(Command& bakis);
void add_train(Command& bakis);
void add_enroll(Command& bakis);
void add_adapt(Command& bakis);
void add_info(Command& bakis);
void add_eval(Command& bakis);
void add_align(Command& bakis);
void add_hmm(Command& bakis);
void add_generate(Command& bakis);

}  // namespace bakis::app
