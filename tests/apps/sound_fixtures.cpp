#include "sound_fixtures.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <stdexcept>
#include <thread>
#include <utility>

#include "bakis/frontend/audio_file.hpp"
#include "bakis/support/random.hpp"

namespace bakis::test {
namespace {

void run_or_throw(const std::string& command, const std::filesystem::path& folder) {
  const Outcome outcome = run(command, folder);
  if (outcome.status != 0) throw std::runtime_error(command + ": " + outcome.err);
}

}  // namespace

std::vector<float> spoken(std::string_view script) {
  Random random(1);
  std::vector<float> samples;
  for (const char c : script) {
    std::filesystem::path recording = spoken_digit(c - '0');
    if (c == '#') recording = recording.parent_path() / "../number.wav";
    for (const float sample :
         c == '.' ? std::vector<float>(kSpeechRate / 2) : read_audio(recording, kSpeechRate)) {
      samples.push_back(sample + static_cast<float>(random.uniform(-1e-3, 1e-3)));
    }
  }
  return samples;
}

bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return true;
}

Process::Process(const std::string& command, const std::filesystem::path& folder) {
  std::string script =
      fmt::format("PATH='{0}':$PATH; cd '{1}' && exec {2} </dev/null >'{3}/out' 2>'{3}/err'",
                  std::filesystem::path(BAKIS_COMMAND).parent_path().string(), folder.string(),
                  command, work_.path().string());
  std::string shell = "bash";
  std::string option = "-c";
  const std::array<char*, 4> arguments = {shell.data(), option.data(), script.data(), nullptr};
  if (posix_spawnp(&id_, "bash", nullptr, nullptr, arguments.data(), environ) != 0) {
    throw std::runtime_error("cannot start " + command);
  }
}

Process::~Process() {
  signal(SIGKILL);
  if (id_ > 0) waitpid(id_, nullptr, 0);
}

void Process::signal(int number) const {
  if (id_ > 0) kill(id_, number);
}

Outcome Process::wait() {
  int status = 0;
  if (!eventually([&] { return waitpid(id_, &status, WNOHANG) == id_; })) return {-1, out(), err()};
  id_ = 0;
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out(), err()};
}

FileMicrophone::FileMicrophone(std::span<const float> speech, int rate) {
  write_wav(folder_ / "speech.wav", speech, kSpeechRate);
  // At the end of its file, ALSA repeats the last buffer.
  run_or_throw(
      fmt::format("sox -D -V1 speech.wav -r {} -c 2 in.wav pad 0 0.5 && sox in.wav in.raw", rate),
      folder_.path());
  // Asked for its own format, "plug" converts nothing.
  folder_.write("alsa.conf", fmt::format(R"(pcm.!default {{ type plug slave {{
      format S16_LE rate {} channels 2
      pcm {{ type file slave.pcm {{ type null }} file "/dev/null" infile "{}" format raw }} }} }})",
                                         rate, (folder_ / "in.raw").string()));
}

std::string FileMicrophone::with(std::string_view command) const {
  return fmt::format("env ALSA_CONFIG_PATH='{}/alsa.conf' {}", folder_.path().string(), command);
}

SoundServer::SoundServer() {
  folder_.write("alsa.conf", "pcm.!default { type pulse }");
  // Without norewinds the start of each clip is lost.
  server_.emplace(with(fmt::format(
      "pulseaudio -n --daemonize=no --exit-idle-time=-1 --use-pid-file=no --disable-shm=yes "
      "--realtime=no --high-priority=no "
      "-L 'module-native-protocol-unix socket={}/socket auth-anonymous=1' "
      "-L 'module-null-sink sink_name=mic format=s16le rate=16000 channels=1 norewinds=1'",
      folder_.path().string())));
  if (!eventually([&] { return run(with("pactl info")).status == 0; })) {
    throw std::runtime_error("pulseaudio did not start: " + server_->err());
  }
}

std::string SoundServer::with(std::string_view command) const {
  return fmt::format(
      "env HOME='{0}' XDG_RUNTIME_DIR='{0}' XDG_CONFIG_HOME='{0}' PULSE_SERVER='unix:{0}/socket' "
      "ALSA_CONFIG_PATH='{0}/alsa.conf' LC_ALL=C {1}",
      folder_.path().string(), command);
}

void SoundServer::await_listener() const {
  // PortAudio opens the device briefly to probe it, so the same stream must be seen twice.
  std::string before;
  const bool listening = eventually([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    const std::string now = run(with("pactl list short source-outputs")).out;
    return std::exchange(before, now) == now && !now.empty();
  });
  if (!listening) throw std::runtime_error("nothing is recording");
}

void SoundServer::play(std::span<const float> speech) const {
  write_wav(folder_ / "clip.wav", speech, kSpeechRate);
  run_or_throw(with("paplay -d mic --latency-msec=200 clip.wav"), folder_.path());
}

}  // namespace bakis::test
