#include "live/take_recorder.hpp"

#include "cli/console.hpp"

namespace bakis::app {

TakeRecorder::TakeRecorder(const MicrophoneArguments& arguments)
    : microphone_(arguments),
      meter_(microphone_.format()),
      history_(microphone_.format()),
      converter_(microphone_.format(), AudioHistory::kSampleRate),
      finder_(AudioHistory::kSampleRate) {}

std::vector<float> TakeRecorder::record(std::string_view prompt) {
  constexpr int kAttempts = 4;
  std::vector<float> take;
  for (int attempts = 1;; ++attempts) {
    print_note(prompt);
    const std::string_view flaw = attempt(take);
    if (flaw.empty()) return take;
    if (attempts == kAttempts)
      throw Error(fmt::format("gave up after {} tries: {}", kAttempts, flaw));
    print_note(coloured(fmt::format("Once more: {}.", flaw), Colour::yellow));
  }
}

std::string_view TakeRecorder::attempt(std::vector<float>& take) {
  std::optional<TakeFinder::Found> found;
  while (!found) {
    if (stop_requested()) throw Error("interrupted");
    const Microphone::Chunk chunk = microphone_.read();
    if (chunk.after_gap) last_gap_ = microphone_.seconds();
    history_.push(chunk.samples);
    meter_.hear(chunk.samples);
    if (on_terminal() && meter_.is_due()) meter_.show("");
    found = finder_.push(converter_.push(chunk.samples));
  }
  if (found->outcome == TakeFinder::Outcome::silence) return "no speech was heard";
  if (found->outcome == TakeFinder::Outcome::too_long) return "that was too long, or too noisy";
  if (last_gap_ > found->start) return "some sound was lost";
  take = history_.take(found->start, found->end);
  return is_clipped(take) ? "that was clipped; move back or lower the gain" : "";
}

}  // namespace bakis::app
