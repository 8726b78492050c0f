#include "cli/console.hpp"
#include "live/sound_system.hpp"
#include "subcommands.hpp"

namespace bakis::app {

void add_devices(Command& bakis) {
  Command& command = bakis.subcommand("devices", "List the microphones and other inputs");
  command.details = "Each line starts with the number that --device takes. * marks the default.";
  command.example("bakis devices", "List the inputs");
  command.example("bakis listen --device usb", "Listen to the one with USB in its name");
  command.run = [] {
    const std::vector<InputDevice> devices = input_devices();
    const int standard = find_device(devices, "").number;
    for (const InputDevice& device : devices) {
      print(fmt::format("{:2} {} {} ({} Hz, up to {} channel{})\n", device.number,
                        device.number == standard ? '*' : ' ', printable(device.name),
                        device.sample_rate, device.channels, device.channels == 1 ? "" : "s"));
    }
    return kSuccess;
  };
}

}  // namespace bakis::app
