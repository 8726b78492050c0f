#include <doctest/doctest.h>

#include <numeric>

#include "bakis/support/error.hpp"
#include "live/audio_history.hpp"
#include "live/capture_queue.hpp"
#include "live/level_meter.hpp"
#include "live/sound_system.hpp"

namespace bakis::app {
namespace {

TEST_CASE("a full capture queue marks the place where samples were lost") {
  CaptureQueue queue(1, 4);
  CaptureQueue::Block block;
  const auto write = [&](int value, bool after_gap = false) {
    queue.write(std::vector{static_cast<std::int16_t>(value)}, after_gap);
  };
  for (int value = 0; value < 1000; ++value) write(value);
  int kept = 0;
  while (queue.read(block, {})) {
    CHECK(block.samples[0] == kept++);
    CHECK_FALSE(block.after_gap);
  }
  CHECK((kept >= 4 && kept < 1000));

  write(1);
  write(2);
  write(3, true);
  for (const bool after_gap : {true, false, true}) {
    REQUIRE(queue.read(block, {}));
    CHECK(block.after_gap == after_gap);
  }
}

TEST_CASE("a long callback is queued in whole frames") {
  CaptureQueue queue(3, 8);
  std::vector<std::int16_t> written(9000);
  std::iota(written.begin(), written.end(), 0);
  queue.write(written, false);
  std::vector<std::int16_t> got;
  for (CaptureQueue::Block block; queue.read(block, {});) {
    CHECK(block.size % 3 == 0);
    got.insert(got.end(), block.samples.begin(), block.samples.begin() + block.size);
  }
  CHECK((got == written));
}

TEST_CASE("devices are found by number, name or part of a name") {
  const std::vector<InputDevice> devices = {
      {0, "HDA Intel (hw:2,0)"}, {3, "USB Headset"}, {4, "sysdefault"}, {5, "default", 0, 0, true}};
  CHECK(find_device(devices, "").number == 5);
  CHECK(find_device(devices, "3").number == 3);
  CHECK(find_device(devices, "usb").number == 3);
  CHECK(find_device(devices, "default").number == 5);
  CHECK_THROWS_WITH_AS(find_device(devices, "2"), doctest::Contains("no input device"), Error);
  CHECK_THROWS_WITH_AS(find_device(devices, "def"), doctest::Contains("several"), Error);
}

TEST_CASE("the meter hints at silence and clipping, until they stop") {
  LevelMeter meter({8000, 2, 1});
  const auto hint_after = [&](float offset, float swing) {
    std::vector<float> tenth;
    for (int n = 0; n < 400; ++n)
      tenth.insert(tenth.end(), {1, offset + swing, -1, offset - swing});
    for (int n = 0; n < 30; ++n) meter.hear(tenth);
    return meter.hint();
  };
  CHECK(hint_after(0.1F, 0).starts_with("no sound"));
  CHECK(hint_after(0, 1).starts_with("too loud"));
  CHECK(hint_after(0, 0.001F).empty());
}

TEST_CASE("the history gives audio by stream time, and forgets what is old") {
  AudioHistory history({AudioHistory::kSampleRate});
  for (int second = 0; second < 200; ++second) {
    history.push(std::vector(AudioHistory::kSampleRate, static_cast<float>(second)));
  }
  CHECK(history.take(0, 10).empty());
  CHECK((history.take(150, 151) == std::vector(AudioHistory::kSampleRate, 150.0F)));
  CHECK(history.take(198, 300).size() == 2 * AudioHistory::kSampleRate);
}

}  // namespace
}  // namespace bakis::app
