#include "bakis/recognizer/alignment.hpp"
#include "bakis/recognizer/result.hpp"
#include "binding.hpp"

namespace bakis::python {
namespace {

const char* status_name(const Result& result) {
  if (result.status == Status::recognized) return "recognized";
  return result.status == Status::rejected ? "rejected" : "no_speech";
}

}  // namespace

void bind_results(nb::module_& module) {
  nb::class_<Word>(module, "Word", "A word, with times in seconds from the start of the stream.")
      .def_ro("text", &Word::text)
      .def_ro("start", &Word::start)
      .def_ro("end", &Word::end)
      .def_ro("confidence", &Word::confidence, "The probability that the word is right.")
      .def("__repr__", [](const Word& word) {
        return nb::str("<Word {!r} {:.2f}-{:.2f} s, confidence {:.2f}>")
            .format(word.text, word.start, word.end, word.confidence);
      });

  nb::class_<Alternative>(module, "Alternative", "One entry of an N-best list.")
      .def_ro("words", &Alternative::words)
      .def_ro("log_score", &Alternative::log_score)
      .def("__repr__", [](const Alternative& entry) {
        return nb::str("<Alternative {!r} {:.1f}>").format(entry.words, entry.log_score);
      });

  nb::class_<Result>(module, "Result", "What was heard in one utterance.")
      .def_prop_ro("status", &status_name, "'recognized', 'rejected' or 'no_speech'.")
      .def_prop_ro("text", &Result::text, "The words as spoken: 'zero zero seven'.")
      .def_prop_ro("written", &Result::written, "With digits as numerals: '007'.")
      .def_ro("words", &Result::words)
      .def_ro("confidence", &Result::confidence, "The probability that every word is right.")
      .def_ro("start", &Result::start)
      .def_ro("end", &Result::end)
      .def_ro("reason", &Result::reason, "Why it was rejected.")
      .def_ro("best_guess", &Result::best_guess, "The words before rejection, if it changed any.")
      .def_ro("tags", &Result::tags, "From the grammar.")
      .def_ro("alternatives", &Result::alternatives, "Best first, when asked for.")
      .def(
          "__eq__", [](const Result& first, const Result& second) { return first == second; },
          nb::is_operator(), nb::sig("def __eq__(self, other: object, /) -> bool"))
      .def("__str__", &Result::written)
      .def("__repr__", [](const Result& result) {
        return nb::str("<Result {!r} {}>").format(result.written(), status_name(result));
      });

  nb::class_<Interval>(module, "Interval", "A labelled stretch of time, in seconds.")
      .def_ro("label", &Interval::label)
      .def_ro("start", &Interval::start)
      .def_ro("end", &Interval::end)
      .def("__repr__", [](const Interval& interval) {
        return nb::str("<{!r} {:.2f}-{:.2f} s>")
            .format(interval.label, interval.start, interval.end);
      });
  nb::class_<AlignedWord, Interval>(module, "AlignedWord")
      .def_ro("phones", &AlignedWord::phones)
      .def_ro("states", &AlignedWord::states);
}

}  // namespace bakis::python
