#include <optional>

#include "importing/byte_reader.hpp"
#include "record.hpp"

namespace segue::fbx {
namespace {

using namespace importing;

class BinaryReader {
 public:
  explicit BinaryReader(std::string_view bytes) : reader_{bytes}, size_{bytes.size()} {}

  Record read() && {
    if (reader_.take(22)[20] != '\0') {
      refuse("the file's NUL bytes have been replaced, as happens when it is saved as text");
    }
    if (reader_.read<std::uint8_t>() != 0) refuse_as("unsupported", "this FBX is big-endian");
    wide_ = reader_.read<std::uint32_t>() >= 7500;
    reader_.enter("records");
    Record file;
    while (std::optional<Record> record = read_record(0)) {
      file.children.push_back(std::move(*record));
    }
    return file;
  }

 private:
  std::uint64_t read_size() {
    return wide_ ? reader_.read<std::uint64_t>() : reader_.read<std::uint32_t>();
  }

  /// Nothing for the null record that ends a list.
  std::optional<Record> read_record(int depth) {
    if (depth > max_depth) reader_.refuse("they are nested too deeply");
    const std::uint64_t end = read_size();
    const std::uint64_t values = read_size();
    read_size();
    Record record{reader_.take(reader_.read<std::uint8_t>())};
    if (end == 0) return std::nullopt;
    if (end > size_ || values > reader_.left()) reader_.refuse("the file ends too soon");

    record.values.reserve(std::min<std::uint64_t>(values, 8));
    for (std::uint64_t i = 0; i < values; ++i) record.values.push_back(read_value());
    while (reader_.offset() < end) {
      std::optional<Record> child = read_record(depth + 1);
      if (!child) break;
      record.children.push_back(std::move(*child));
    }
    if (reader_.offset() > end) reader_.refuse("a record runs past its own end");
    reader_.take(end - reader_.offset());
    return record;
  }

  template <class T>
  Value read_number() {
    const auto number = reader_.read<T>();
    if constexpr (std::is_integral_v<T>) {
      return {static_cast<double>(number), number};
    } else {
      return {number, to_integer(number)};
    }
  }

  Value read_value() {
    const auto type = reader_.read<char>();
    if (type == 'S' || type == 'R') return {.bytes = reader_.take(reader_.count(1))};
    if (type == 'I') return read_number<std::int32_t>();
    if (type == 'D') return read_number<double>();
    if (type == 'L') return read_number<std::int64_t>();
    if (type == 'F') return read_number<float>();
    if (type == 'Y') return read_number<std::int16_t>();
    if (type == 'B' || type == 'C' || type == 'Z') return read_number<std::uint8_t>();
    if (std::string_view{"bcilfd"}.find(type) == std::string_view::npos) {
      reader_.refuse("unknown type of value");
    }
    Value array{.array_type = type, .count = reader_.read<std::uint32_t>()};
    array.deflated = reader_.read<std::uint32_t>() != 0;
    array.bytes = reader_.take(reader_.count(1));
    return array;
  }

  ByteReader reader_;
  std::size_t size_;
  bool wide_ = false;
};

}  // namespace

bool is_binary(std::string_view bytes) { return bytes.starts_with("Kaydara FBX Binary"); }

Record read_binary(std::string_view bytes) { return BinaryReader{bytes}.read(); }

}  // namespace segue::fbx
