#include <doctest/doctest.h>

#include <numeric>

#include "bakis/corpora/corpus.hpp"
#include "bakis/corpora/recording_cache.hpp"
#include "bakis/frontend/audio_file.hpp"
#include "errors.hpp"
#include "fixtures.hpp"
#include "summary.hpp"

namespace bakis {
namespace {

std::string set_summary(const std::filesystem::path& set) {
  return test::summary(read_corpus(set));
}

bool set_fails_with(const std::filesystem::path& set, std::string_view part) {
  const std::string message = test::error_from([&] { read_corpus(set); });
  return message.find(part) != std::string::npos;
}

TEST_CASE("Speech Commands has a folder for each word, and lists of its splits") {
  const test::TempFolder folder;
  for (const char* name : {"yes/0a7c_nohash_0.wav", "Turn On/b.WAV", "yes/._x.wav", "README.md",
                           "_background_noise_/tap.wav"}) {
    folder.write(name, "");
  }
  const auto list = folder.write("testing_list.txt", "yes/0a7c_nohash_0.wav\r\n");
  CHECK(set_summary(folder.path()) == "b.WAV//turn on;0a7c_nohash_0.wav/0a7c/yes;");
  CHECK(set_summary(list) == "0a7c_nohash_0.wav/0a7c/yes;");
  CHECK(set_fails_with(folder.write("loose.wav", ""), "this is audio"));
  CHECK(set_fails_with(folder.path(), "loose.wav: cannot tell its words"));
}

TEST_CASE("FSDD and AudioMNIST name the digit and speaker in each file") {
  const test::TempFolder folder;
  CHECK(set_fails_with(folder.path(), "holds no manifest.tsv"));
  folder.write("fsdd/recordings/7_van_dyke_32.wav", "");
  folder.write("mnist/data/01/0_01_0.wav", "");
  folder.write("mnist/data/02/9_02_49.wav", "");
  CHECK(set_summary(folder / "fsdd") == "7_van_dyke_32.wav/van_dyke/seven;");
  CHECK(set_summary(folder / "mnist") == "0_01_0.wav/01/zero;9_02_49.wav/02/nine;");
  folder.write("mnist/data/02/copy.wav", "");
  CHECK(set_fails_with(folder / "mnist/data", "copy.wav: not named DIGIT_SPEAKER_TAKE"));
}

TEST_CASE("Sphinx pairs its fileids with a transcription") {
  const Corpus cards = read_corpus("/usr/share/pocketsphinx/test/data/cards");
  CHECK(test::summary({cards.at(3)}) == "004.wav//five five;");
  CHECK(read_audio(cards[3], 16000).size() > 16000);
  CHECK(read_corpus("/usr/share/pocketsphinx/test/data/librivox").size() == 5);

  const test::TempFolder folder;
  folder.write("wav/clstk/fash/an251-fash-b.sph", "");
  folder.write("etc/train.fileids", "clstk/fash/an251-fash-b\n");
  const auto text =
      folder.write("etc/train.transcription", "<s> A(2) ++UM++ YES </s> (an251-fash-b)");
  CHECK(set_summary(folder.path()) == "an251-fash-b.sph/fash/a yes;");
  folder.write("etc/test.fileids", "a\nb\n");
  CHECK(set_fails_with(folder.path(), "holds several sets"));
  CHECK(read_corpus(text).size() == 1);
  CHECK(set_fails_with(folder.write("etc/test.transcription", "x (b)\ny (a)"),
                       ":1: this is 'b' but"));
  CHECK(
      set_fails_with(folder.write("etc/test.transcription", "x (a)"), "fileids:2: 'b' is not in"));
}

TEST_CASE("Kaldi's segments are cut from a recording that is decoded once") {
  const test::TempFolder folder;
  std::vector<float> ramp(8000);
  std::iota(ramp.begin(), ramp.end(), 0.0F);
  for (float& sample : ramp) sample /= 16000;
  write_wav(folder / "long call.wav", ramp, 8000);
  folder.write("data/dev/wav.scp", "call long call.wav\n");
  folder.write("data/dev/text", "u1 ONE [noise] two\nu2\nu3 late\n");
  folder.write("data/dev/utt2spk", "u2 bo\nu1 al\nu3 al\n");
  folder.write("data/dev/segments", "u1 call 0.25 0.5\nu2 call 0.5 -1\nu3 call 0.9 2\n");
  const Corpus corpus = read_corpus(folder / "data/dev");
  CHECK(test::summary(corpus) ==
        "long call.wav/al/one two;long call.wav/bo/;long call.wav/al/late;");

  const std::vector<float> first = read_audio(corpus[0], 8000);
  CHECK(first.size() == 2000);
  CHECK(first[0] == doctest::Approx(ramp[2000]).epsilon(3e-5));
  std::filesystem::remove(folder / "long call.wav");
  CHECK(read_audio(corpus[1], 8000).size() == 4000);
  CHECK(test::error_from([&] { read_audio(corpus[2], 8000); }).ends_with("which lasts 1.00 s"));
}

TEST_CASE("Kaldi folders with a command or a loose end are refused") {
  const test::TempFolder folder;
  folder.write("text", "a one\n");
  CHECK(set_summary(folder.write("wav.scp", "a /x/a.wav")) == "a.wav//one;");
  CHECK(set_fails_with(folder.write("wav.scp", "a sph2pipe a.sph | "),
                       "wav.scp:1: this is a command"));
  CHECK(set_fails_with(folder.write("wav.scp", "a a.wav\nb b.wav"), "wav.scp:2: 'b' is not in"));
  CHECK(set_fails_with(folder.write("wav.scp", "a a.wav\na b.wav"), "'a' is already on line 1"));
  CHECK(set_fails_with(folder.write("wav.scp", ""), "text:1: 'a' is not in"));
}

TEST_CASE("the cache of recordings forgets the oldest when it is full") {
  RecordingCache roomy;
  RecordingCache tight(1);
  for (RecordingCache* cache : {&roomy, &tight}) {
    const auto first = cache->read(test::spoken_digit(1), 8000);
    CHECK(cache->read(test::spoken_digit(1), 8000) == first);
    CHECK(cache->read(test::spoken_digit(1), 16000)->size() == 2 * first->size());
    CHECK((cache->read(test::spoken_digit(1), 8000) == first) == (cache == &roomy));
  }
}

TEST_SUITE("corpora") {
  TEST_CASE("a real manifest is read whole") {
    const Corpus corpus = read_corpus(test::corpora() / "strings-dev.tsv");
    std::size_t words = 0;
    for (const Utterance& utterance : corpus) words += utterance.words.size();
    CHECK(corpus.size() == 35);
    CHECK(words == 196);
    CHECK(read_audio(corpus.back(), 8000).size() > 8000);
  }
}

}  // namespace
}  // namespace bakis
