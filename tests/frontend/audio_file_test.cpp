#include "bakis/frontend/audio_file.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <limits>
#include <sndfile.hh>

#include "bakis/support/error.hpp"
#include "bakis/support/matrix.hpp"
#include "fixtures.hpp"

namespace bakis {
namespace {

constexpr int kPlainWav = SF_FORMAT_WAV | SF_FORMAT_PCM_16;
constexpr int kWavHeaderBytes = 44;

/// Real speech at 8 kHz, and its bytes in any format.
struct AudioSamples {
  test::TempFolder folder;
  std::vector<float> speech;

  AudioSamples() {
    for (const int digit : {4, 0, 7, 2}) {
      const auto more = read_audio(test::spoken_digit(digit), 8000);
      speech.insert(speech.end(), more.begin(), more.end());
    }
  }

  std::string encoded(int format, int rate = 8000) const {
    const auto file = folder / "encoded";
    SndfileHandle(file.c_str(), SFM_WRITE, format, 1, rate).write(speech.data(), count(speech));
    return test::contents(file);
  }

  /// Reads the bytes from a file with a misleading name, or through a pipe.
  std::vector<float> decoded(const std::string& bytes, bool piped) const {
    const auto file = folder.write("a café.MP3", bytes);
    if (!piped) return read_audio(file, 8000);
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> pipe(
        popen(fmt::format("cat '{}'", file.string()).c_str(), "r"), pclose);
    return read_audio(fmt::format("/dev/fd/{}", fileno(pipe.get())), 8000);
  }

  void check_reads(const std::string& bytes, const std::vector<float>& expected) const {
    CHECK((decoded(bytes, false) == expected));
    CHECK((decoded(bytes, true) == expected));
  }

  void check_refused(const std::string& bytes, const char* cause) const {
    CHECK_THROWS_WITH_AS(decoded(bytes, false), doctest::Contains(cause), Error);
    CHECK_THROWS_WITH_AS(decoded(bytes, true), doctest::Contains(cause), Error);
  }
};

std::string with_field(std::string bytes, int offset, std::uint32_t value, int width = 4) {
  for (int i = 0; i < width; ++i) bytes[offset + i] = static_cast<char>(value >> (8 * i));
  return bytes;
}

std::string with_wav_length(const std::string& wav, std::uint32_t bytes) {
  return with_field(wav, static_cast<int>(wav.find("data")) + 4, bytes);
}

constexpr std::array kEveryFormat = {kPlainWav,
                                     SF_FORMAT_WAV | SF_FORMAT_PCM_U8,
                                     SF_FORMAT_WAV | SF_FORMAT_PCM_24,
                                     SF_FORMAT_WAV | SF_FORMAT_PCM_32,
                                     SF_FORMAT_WAV | SF_FORMAT_FLOAT,
                                     SF_FORMAT_WAV | SF_FORMAT_DOUBLE,
                                     SF_FORMAT_WAV | SF_FORMAT_ULAW,
                                     SF_FORMAT_WAV | SF_FORMAT_ALAW,
                                     SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM,
                                     SF_FORMAT_WAV | SF_FORMAT_MS_ADPCM,
                                     SF_FORMAT_WAV | SF_FORMAT_GSM610,
                                     kPlainWav | SF_ENDIAN_BIG,
                                     SF_FORMAT_WAVEX | SF_FORMAT_PCM_24,
                                     SF_FORMAT_RF64 | SF_FORMAT_PCM_16,
                                     SF_FORMAT_W64 | SF_FORMAT_PCM_16,
                                     SF_FORMAT_AIFF | SF_FORMAT_PCM_16,
                                     SF_FORMAT_AU | SF_FORMAT_ULAW,
                                     SF_FORMAT_CAF | SF_FORMAT_PCM_16,
                                     SF_FORMAT_NIST | SF_FORMAT_PCM_16,
                                     SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
                                     SF_FORMAT_OGG | SF_FORMAT_VORBIS,
                                     SF_FORMAT_OGG | SF_FORMAT_OPUS,
                                     SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III};

TEST_CASE_FIXTURE(AudioSamples, "every format gives the speech, from a file and from a pipe") {
  for (const int format : kEveryFormat) {
    INFO(fmt::format("format {:x}", format));
    const std::string bytes = encoded(format);
    const std::vector<float> heard = decoded(bytes, false);
    REQUIRE(heard.size() >= speech.size());
    CHECK(heard.size() < speech.size() + 640);  // a block of padding
    double signal = 0;
    double noise = 0;
    for (int n = 0; n < count(speech); ++n) {
      signal += speech[n] * speech[n];
      noise += (heard[n] - speech[n]) * (heard[n] - speech[n]);
    }
    CHECK(noise < signal / 10);
    CHECK((decoded(bytes, true) == heard));
  }
}

TEST_CASE_FIXTURE(AudioSamples, "a truncated file is refused in every format") {
  for (const int format : kEveryFormat) {
    INFO(fmt::format("format {:x}", format));
    const std::string bytes = encoded(format);
    for (const std::size_t kept : {std::size_t{20}, bytes.size() / 2, bytes.size() - 200}) {
      CAPTURE(kept);
      check_refused(bytes.substr(0, kept), ": ");
    }
  }
  check_refused(encoded(kPlainWav).substr(0, 9000), "cut short");
}

TEST_CASE_FIXTURE(AudioSamples, "a WAV file is read whole whatever length its writer left") {
  const std::string wav = encoded(kPlainWav);
  const std::vector<float> whole = decoded(wav, false);
  for (const std::uint32_t length :
       {0xFFFFFFFFU, 0x7FFFF000U, 0x80000000U, 0x7FFFFFFFU, 0U, 16000U}) {
    CAPTURE(length);
    check_reads(with_wav_length(wav, length), whole);
    check_reads(with_field(with_wav_length(wav, length), 4, length + 36), whole);
  }
  const std::string adpcm = encoded(SF_FORMAT_WAV | SF_FORMAT_MS_ADPCM);
  check_reads(with_wav_length(adpcm, 0xFFFFFFFF), decoded(adpcm, false));
  check_refused(with_wav_length(adpcm, 2560), "more audio than its header says");
  check_refused(with_wav_length(adpcm, 0), "ffmpeg");

  std::string rf64 = encoded(SF_FORMAT_RF64 | SF_FORMAT_PCM_16);
  check_reads(rf64.replace(rf64.find("ds64") + 8, 24, 24, '\0'), whole);
}

TEST_CASE_FIXTURE(AudioSamples, "tags before and after the audio are not audio") {
  using namespace std::string_literals;
  const std::string wav = encoded(kPlainWav);
  const std::vector<float> whole = decoded(wav, false);
  const std::string id3 = "ID3\3\0\0\0\0\x10\0"s + std::string(2048, '\0');
  check_reads(id3 + wav, whole);
  check_reads(wav + id3, whole);
  check_reads(wav + "TAG" + std::string(125, 'x'), whole);
  check_reads(wav + "note\0\x10\0\0"s + std::string(4096, 'x'), whole);

  const std::string mp3 = encoded(SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III);
  const std::string cover = "ID3\3\0\0\0\x10\0\0"s + std::string(1 << 18, '\0');
  check_reads(cover + mp3 + "TAG" + std::string(125, 'x'), decoded(mp3, false));
}

TEST_CASE_FIXTURE(AudioSamples, "an MP3 file that does not declare its length is read whole") {
  std::string mp3 = encoded(SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III);
  mp3.replace(mp3.find("Xing"), 4, 4, '\0');
  CHECK(decoded(mp3, false).size() >= speech.size());
  CHECK(decoded(mp3, true).size() >= speech.size());
}

TEST_CASE_FIXTURE(AudioSamples, "joined Ogg and MP3 files are not passed off as their first part") {
  for (const int format : {SF_FORMAT_OGG | SF_FORMAT_VORBIS, SF_FORMAT_OGG | SF_FORMAT_OPUS,
                           SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III}) {
    check_refused(encoded(format) + encoded(format), "holds more");
  }
}

TEST_CASE_FIXTURE(AudioSamples, "arecord's 24 bits in four bytes come at their true level") {
  const std::vector<float> loud = speech;
  for (float& sample : speech) sample /= 256;
  const std::string wav = with_field(encoded(SF_FORMAT_WAV | SF_FORMAT_PCM_32), 34, 24, 2);
  for (const bool piped : {false, true}) {
    CHECK(decoded(wav, piped).at(3000) == doctest::Approx(loud[3000]).epsilon(1e-4));
  }
}

TEST_CASE_FIXTURE(AudioSamples, "what is not usable audio is refused with the cause") {
  using namespace std::string_literals;
  const std::string wav = encoded(kPlainWav);
  check_refused("", "is empty");
  check_refused("four zero seven two\n", "is not audio");
  check_refused(wav.substr(kWavHeaderBytes), "is not audio");
  check_refused("\0\0\0\x1c"s + "ftypM4A " + std::string(900, '\0'),
                "-f wav - | bakis recognize -");
  check_refused(with_wav_length(wav.substr(0, kWavHeaderBytes), 0), "holds no audio");
  check_refused(encoded(kPlainWav, 100), "sample rate is 100 Hz");
  check_refused(with_field(wav, 22, 500, 2), "500 channels");

  std::string flac = encoded(SF_FORMAT_FLAC | SF_FORMAT_PCM_16);
  check_refused(flac.replace(flac.size() / 2, 50, 50, 'x'), "damaged");
  speech[5000] = std::numeric_limits<float>::quiet_NaN();
  check_refused(encoded(SF_FORMAT_WAV | SF_FORMAT_FLOAT), "NaN");

  CHECK_THROWS_WITH(AudioReader("missing.wav"), "missing.wav: No such file or directory");
  CHECK_THROWS_WITH(AudioReader(folder.path()), doctest::Contains("is a folder"));
  CHECK_THROWS_WITH(AudioReader(folder.write("raw.au", wav.substr(kWavHeaderBytes))),
                    doctest::Contains("raw.au: is not audio"));
  CHECK_THROWS_WITH(AudioReader("/dev/zero"), doctest::Contains("is not audio"));
}

TEST_CASE_FIXTURE(AudioSamples, "WAV and raw audio come from a pipe as they arrive") {
  const std::string wav = encoded(kPlainWav);
  for (const bool raw : {false, true}) {
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    std::size_t sent = raw ? kWavHeaderBytes : 0;
    const auto send = [&](std::size_t bytes) { sent += write(ends[1], &wav[sent], bytes); };
    send(kWavHeaderBytes + 161 - sent);
    AudioReader reader(fmt::format("/dev/fd/{}", ends[0]),
                       {.raw = raw ? std::optional(RawAudio{8000}) : std::nullopt});
    CHECK(reader.read().size() == 80);
    send(19);
    CHECK(reader.read().size() == 10);
    for (const int end : ends) close(end);
  }
}

TEST_CASE_FIXTURE(AudioSamples, "written WAV reads back, with loud samples clipped") {
  write_wav(folder / "copy.wav", speech, 8000);
  CHECK((read_audio(folder / "copy.wav", 8000) == speech));
  write_wav(folder / "loud.wav", std::vector{2.0F, -2.0F}, 8000);
  CHECK(read_audio(folder / "loud.wav", 8000) == std::vector{32767 / 32768.0F, -1.0F});
}

}  // namespace
}  // namespace bakis
