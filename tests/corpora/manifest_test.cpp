#include "bakis/corpora/manifest.hpp"

#include <doctest/doctest.h>

#include "bakis/support/parallel.hpp"
#include "errors.hpp"
#include "fixtures.hpp"
#include "summary.hpp"

namespace bakis {
namespace {

Corpus manifest_of(std::string_view bytes) {
  return parse_manifest(clean_text(bytes, "m"), "set/m");
}

TEST_CASE("a manifest is the same however it was saved") {
  for (const char* bytes : {
           "path\tspeaker\ttext\na.wav\tAnn\tone caf\u00E9\nb c.wav\tBo\t\n",
           "\xEF\xBB\xBF\r\nPATH \t Speaker\tText\r\n\r\n a.wav\tAnn \t ONE  CAFE\u0301\r\nb "
           "c.wav\tBo\t",
           "text,\"size, kB\",speaker,path\n\"One, caf\u00E9.\",1,Ann,a.wav\n,,,\n,2,Bo,\"b "
           "c.wav\"\n",
           "sep=;\nMy \"list\nfile;Speaker "
           "ID;transcript;notes\na.wav;Ann;\"one\ncaf\u00E9\";\"x;\"\"\"\n"
           "# later\nb c.wav;Bo;\n",
           "\tpath\tspeaker\ttext\n0\ta.wav\tAnn\tone caf\u00E9\t\t\n\tpath\tspeaker\ttext\n"
           "1\tb c.wav\tBo\t\n",
       }) {
    INFO(std::string(bytes));
    const Corpus corpus = manifest_of(bytes);
    CHECK(test::summary(corpus) == "a.wav/Ann/one caf\u00E9;b c.wav/Bo/;");
    CHECK(corpus[0].audio == "set/a.wav");
  }
  CHECK(manifest_of("path,text\n\na,\"x\ny\"\n\n/b,007")[1].origin == "set/m:6");
  CHECK(manifest_of("path,text\n/b,007")[0].words[0] == "007");
  CHECK(manifest_of("path;start;end;text\na;0,5;1.25;x")[0].start_seconds == 0.5);
}

TEST_CASE("a faulty manifest gives its line and the cause") {
  const auto failure = [](const char* bytes) {
    return test::error_from([&] { manifest_of(bytes); }).substr(5);
  };
  CHECK(failure("\n") == ": the manifest is empty");
  CHECK(failure("\na.wav\tone\n").starts_with(":2: expected a header"));
  CHECK(failure("path,text,text\n").starts_with(":1: two columns are headed 'text'"));
  CHECK(failure("path\tspeaker\ttext\na\tone").starts_with(":2: the header has 3 fields"));
  CHECK(failure("path,text\na,one, two").starts_with(":2: the header has 2 fields"));
  CHECK(failure("path,text\na,x\nb,\"one\nc,two").starts_with(":3: a quote is misplaced"));
  CHECK(failure("path,text\n,one") == ":2: the path is empty");
  CHECK(failure("path,text,start\na,x,0:01") == ":2: '0:01' is not a time in seconds");
  CHECK(failure("path,text,start,end\na,x,2,1") == ":2: the end is not after the start");
}

TEST_CASE("a path from another system finds its file") {
  const test::TempFolder folder;
  const auto file = folder.write("takes/caf\u00E9.wav", "");
  CHECK(read_corpus(folder.write("m.csv", "path,text\ntakes\\cafe\u0301.wav,x"))[0].audio == file);
}

TEST_CASE("appended takes come back as they were given") {
  const test::TempFolder folder;
  const std::vector<std::string> names = {"plain.wav", "a\tb,\"c\";\nd.wav", "# 1.wav", " x.wav"};
  for (const char* start : {"", "text;extra;path;speaker\r\none;;old.wav;me"}) {
    const auto manifest = folder.write(kManifestName, start);
    for (const std::string& name : names) {
      append_to_manifest(manifest, {"", folder / name, "O\"Neil", {"turn", "on"}, ""});
      const Utterance last = read_corpus(folder.path()).back();
      CHECK(last.audio.lexically_normal() == folder / name);
      CHECK(test::summary({last}) == name + "/O\"Neil/turn on;");
    }
    CHECK(test::contents(manifest).starts_with(start));
    CHECK_THROWS_AS(append_to_manifest(manifest, {"", folder / "\xFF", "", {}, ""}), Error);
    CHECK(read_corpus(manifest).size() >= names.size());
  }
}

TEST_CASE("writers that append at once lose no take") {
  const test::TempFolder folder;
  parallel_for(24, 4, [&](int take, int /*worker*/) {
    append_to_manifest(folder / kManifestName, {"", folder / std::to_string(take), "", {"x"}, ""});
  });
  CHECK(read_corpus(folder.path()).size() == 24);
}

}  // namespace
}  // namespace bakis
