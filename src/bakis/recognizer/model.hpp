#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace bakis {

class Scorer;
struct ModelData;

/// Everything needed to recognize a vocabulary. Immutable, cheap to copy, and safe to share
/// between threads.
class Model {
 public:
  static constexpr std::string_view kDefault = "digits";

  /// A built-in model by name, or a model file. Throws Error.
  static Model load(const std::string& name_or_file = std::string(kDefault));
  static std::vector<std::string> built_in_names();

  /// Throws Error if the parts do not fit together.
  explicit Model(ModelData data);

  /// Replaces the file whole or not at all. Throws Error.
  void save(const std::filesystem::path& file) const;

  std::vector<std::string> words() const;
  /// The rate that the model works at. Audio at any other is resampled.
  int sample_rate() const;
  const ModelData& data() const;
  const Scorer& scorer() const;

 private:
  struct Parts;
  std::shared_ptr<const Parts> parts_;
};

}  // namespace bakis
