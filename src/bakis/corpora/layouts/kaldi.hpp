#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "bakis/corpora/corpus.hpp"

namespace bakis {

/// The files of a Kaldi data folder, as read_text() gives them.
struct KaldiTables {
  std::string wav_scp;
  std::string text;
  std::optional<std::string> utt2spk = std::nullopt;
  std::optional<std::string> segments = std::nullopt;
};

/// Throws Error with file, line and cause; a command in wav.scp is one.
Corpus parse_kaldi(const KaldiTables& tables, const std::filesystem::path& folder);

Corpus read_kaldi(const std::filesystem::path& folder);

}  // namespace bakis
