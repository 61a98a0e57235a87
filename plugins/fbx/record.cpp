#include "record.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <string>

#include <zlib.h>

namespace segue::fbx {
namespace {

using namespace importing;

template <class Stored, class T>
std::vector<T> unpack(const Record& record, Budget& budget) {
  constexpr std::size_t best_compression = 1032;
  const Value array = record.value();
  const std::size_t size = sizeof(Stored) * array.count;
  if (array.deflated ? size / best_compression > array.bytes.size() : size != array.bytes.size()) {
    refuse("the array {} does not hold the {} numbers that it claims", record.name, array.count);
  }
  budget.spend(std::uint64_t{4} * array.count);
  if (size == 0) return {};
  std::vector<Stored> stored(array.count);
  auto* bytes = reinterpret_cast<Bytef*>(stored.data());
  const auto* packed = reinterpret_cast<const Bytef*>(array.bytes.data());
  if (uLongf unpacked = size; !array.deflated) {
    std::memcpy(bytes, packed, size);
  } else if (uncompress(bytes, &unpacked, packed, array.bytes.size()) != Z_OK || unpacked != size) {
    refuse("the array {} is damaged", record.name);
  }
  return {stored.begin(), stored.end()};
}

template <class T>
std::vector<T> parse_array(const Record& record, Budget& budget) {
  const std::string_view text = record.value().bytes;
  budget.spend(text.size());
  const auto is_separator = [](char c) { return c == ',' || c <= ' '; };
  std::vector<T> numbers;
  for (auto at = text.begin();
       (at = std::find_if_not(at, text.end(), is_separator)) != text.end();) {
    const std::string_view word{at, std::find_if(at, text.end(), is_separator)};
    Value value;
    if (!parse_number(word, value)) refuse("the array {} holds \"{:.40}\"", record.name, word);
    if constexpr (std::is_integral_v<T>) {
      numbers.push_back(value.integer);
    } else {
      numbers.push_back(value.number);
    }
    at += static_cast<std::ptrdiff_t>(word.size());
  }
  return numbers;
}

}  // namespace

const Record& Record::operator[](std::string_view child) const {
  static const Record none;
  const auto found = std::ranges::find(children, child, &Record::name);
  return found == children.end() ? none : *found;
}

template <class T>
std::vector<T> read_array(const Record& record, Budget& budget) {
  const char type = record.value().array_type;
  if (std::is_integral_v<T> && (type == 'f' || type == 'd')) {
    refuse("the array {} must hold whole numbers", record.name);
  }
  switch (type) {
    case 't':
      return parse_array<T>(record, budget);
    case 'f':
      return unpack<float, T>(record, budget);
    case 'd':
      return unpack<double, T>(record, budget);
    case 'i':
      return unpack<std::int32_t, T>(record, budget);
    case 'l':
      return unpack<std::int64_t, T>(record, budget);
    default:
      return {};
  }
}

template std::vector<double> read_array(const Record&, Budget&);
template std::vector<std::int64_t> read_array(const Record&, Budget&);

std::int64_t to_integer(double number) {
  return std::abs(number) < 0x1p63 ? static_cast<std::int64_t>(number) : 0;
}

bool parse_number(std::string_view text, Value& value) {
  const char* end = text.data() + text.size();
  const auto reads = [&](auto& number) {
    const auto result = std::from_chars(text.data(), end, number);
    return result.ec == std::errc{} && result.ptr == end;
  };
  if (reads(value.integer)) {
    value.number = static_cast<double>(value.integer);
    return true;
  }
  if (!reads(value.number)) return false;
  value.integer = to_integer(value.number);
  return true;
}

}  // namespace segue::fbx
