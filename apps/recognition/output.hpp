#pragma once

#include <span>
#include <string>
#include <string_view>

#include "bakis/recognizer/result.hpp"

namespace bakis::app {

enum class ResultFormat { text, tsv, json, ctm };

// Each of these returns whole lines. `name` is the recording's path or id; where it is empty, it is
// left out.

/// For people: "name: 007", then any alternatives, indented.
std::string text_lines(const Result& result, std::string_view name, bool with_times);
/// The name, a tab, and the spoken words of all the recording's utterances.
std::string tsv_line(std::span<const Result> results, std::string_view name);
/// One object, with Vosk's keys where Vosk has one.
std::string json_line(const Result& result, std::string_view name);
/// The words so far of an utterance under way.
std::string json_partial_line(const Result& partial);
/// NIST's format, a line a word. Channels count from 1.
std::string ctm_lines(std::span<const Word> words, std::string_view name, int channel = 1);

/// Why a result was rejected, for stderr; with no line end.
std::string rejection_note(const Result& result, std::string_view name);

}  // namespace bakis::app
