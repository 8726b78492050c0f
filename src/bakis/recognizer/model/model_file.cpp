#include "bakis/recognizer/model/model_file.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <cereal/archives/portable_binary.hpp>
#include <sstream>

#include "bakis/support/error.hpp"

namespace bakis {
namespace {

constexpr std::string_view kMagic =
    "\x89"
    "BAKIS\r\n";

// The layout of the file: each record is its fields in this order. `io` either reads or writes.

void fields(auto& io, FeatureOptions& x) {
  io(x.kind, x.sample_rate, x.window_ms, x.lpc_order, x.mel_bands, x.cepstra, x.delta_order,
     x.floor_db);
}
void fields(auto& io, CodebookAcoustics& x) {
  io(x.emissions, x.step, x.scales, x.codewords, x.log_tables, x.garbage_cost);
}
void fields(auto& io, hmm::Mixture& x) { io(x.weights, x.means, x.covariances); }
void fields(auto& io, Embedding& x) { io(x.networks, x.input_gain); }
void fields(auto& io, GaussianAcoustics& x) { io(x.mixtures, x.garbage_cost, x.embedding); }
void fields(auto& io, neural::LayerShape& x) {
  io(x.in_positions, x.in_channels, x.channels, x.taps, x.first_tap, x.tap_spacing, x.time_stride,
     x.width, x.position_stride, x.residual, x.linear);
}
void fields(auto& io, neural::QuantizedLayer& x) { io(x.shape, x.weights, x.affine); }
void fields(auto& io, NeuralAcoustics& x) { io(x.network, x.input_gain); }
void fields(auto& io, Unit& x) { io(x.emissions, x.first_transition, x.phone); }
void fields(auto& io, VocabularyWord& x) { io(x.text, x.pronunciations); }
void fields(auto& io, PhoneSet::Node& x) { io(x.side, x.phones, x.next); }
void fields(auto& io, PhoneSet& x) { io(x.names, x.first_transitions, x.states, x.nodes); }
void fields(auto& io, Inventory& x) { io(x.transitions.probabilities, x.units, x.words); }
void fields(auto& io, SearchSettings& x) {
  io(x.beam, x.insertion_penalty, x.garbage_penalty, x.language_weight);
}
void fields(auto& io, WordBias& x) { io(x.always, x.alone); }
void fields(auto& io, Calibration& x) { io(x.own, x.word_biases, x.context, x.threshold); }
void fields(auto& io, ModelData& x) {
  io(x.recipe, x.provenance, x.features, x.acoustics, x.inventory, x.search, x.calibration,
     x.inventory.phones, x.inventory.second_choices);
}

/// Reads or writes values through a cereal archive. Cereal's own containers allocate whatever size
/// a file claims, so sizes are handled here and held to the bytes that the file has.
template <class Archive>
class Transfer {
 public:
  Transfer(Archive& archive, std::size_t byte_limit) : archive_(archive), bytes_left_(byte_limit) {}

  void operator()(auto&... values) { (transfer(values), ...); }

 private:
  template <class T>
  void transfer(T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
      archive_(value);
    } else {
      fields(*this, value);
    }
  }

  void transfer(bool& flag) { flag = choice(flag ? 1 : 0, 2) == 1; }
  void transfer(FeatureKind& kind) {
    kind = static_cast<FeatureKind>(choice(static_cast<int>(kind), 3));
  }

  void transfer(Acoustics& acoustics) {
    const std::size_t kind =
        choice(static_cast<int>(acoustics.index()), std::variant_size_v<Acoustics>);
    if (kind != acoustics.index())
      acoustics = kind == 1 ? Acoustics(GaussianAcoustics()) : NeuralAcoustics();
    std::visit([this](auto& chosen) { this->transfer(chosen); }, acoustics);
  }

  template <std::size_t kSize>
  void transfer(std::array<float, kSize>& values) {
    numbers(std::span<float>(values));
  }

  void transfer(std::string& text) {
    text.resize(size(count(text), 1));
    numbers(std::span(text));
  }

  template <class T>
  void transfer(std::vector<T>& items) {
    const int total = size(count(items), 1);
    for (int n = 0; n < total; ++n) transfer(n < count(items) ? items[n] : items.emplace_back());
  }

  template <class T>
  void transfer(Matrix<T>& matrix) {
    const int rows = size(matrix.rows(), 0);
    const int cols = size(matrix.cols(), sizeof(T) * std::max(rows, 1));
    matrix.reshape(rows, cols);
    numbers(matrix.values());
  }

  template <class T>
  void numbers(std::span<T> values) {
    if (!values.empty()) archive_(cereal::binary_data(values.data(), values.size_bytes()));
  }

  int choice(int value, int choices) {
    archive_(value);
    if (value < 0 || value >= choices) throw Error("the model holds a setting that does not exist");
    return value;
  }

  int size(int value, std::size_t bytes_each) {
    archive_(value);
    if (value < 0 || value * bytes_each > bytes_left_)
      throw Error("a part of the model is too large");
    bytes_left_ -= value * bytes_each;
    return value;
  }

  Archive& archive_;
  std::size_t bytes_left_;
};

/// Lets a stream read bytes where they lie.
struct MemoryBuffer : std::streambuf {
  explicit MemoryBuffer(std::string_view bytes) {
    char* first = const_cast<char*>(bytes.data());
    setg(first, first, first + bytes.size());
  }
};

}  // namespace

std::string model_checksum(std::string_view bytes) {
  const auto crc = crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  return fmt::format("{:08x}", crc);
}

std::string encode_model(const ModelData& data) {
  std::ostringstream stream;
  stream << kMagic;
  using Archive = cereal::PortableBinaryOutputArchive;
  Archive archive(stream, Archive::Options::LittleEndian());
  archive(kModelFormatVersion);
  ModelData copy = data;
  Transfer(archive, kMaxModelBytes)(copy);
  std::string bytes = stream.str();
  return bytes + model_checksum(bytes);
}

ModelData decode_model(std::string_view bytes) {
  const std::size_t checksum_size = model_checksum("").size();
  if (!bytes.starts_with(kMagic)) throw Error("not a Bakis model");
  const std::string_view body =
      bytes.substr(0, std::max(bytes.size() - checksum_size, kMagic.size()));
  if (model_checksum(body) != bytes.substr(body.size()))
    throw Error("the model is damaged or cut short: its checksum is wrong");

  MemoryBuffer buffer(body.substr(kMagic.size()));
  std::istream stream(&buffer);
  ModelData data;
  try {
    cereal::PortableBinaryInputArchive archive(stream);
    int version = 0;
    archive(version);
    if (version != kModelFormatVersion) {
      throw Error(fmt::format("the model is in format {}, which needs a newer Bakis", version));
    }
    Transfer(archive, bytes.size())(data);
  } catch (const cereal::Exception&) {
    throw Error("the model ends too soon");
  }
  if (buffer.in_avail() > 0) throw Error("the model has bytes left over");
  // Each state has one row of stay, step and skip.
  hmm::Transitions& transitions = data.inventory.transitions;
  for (int end = 3; end <= count(transitions.probabilities); end += 3)
    transitions.row_starts.push_back(end);
  return data;
}

}  // namespace bakis
