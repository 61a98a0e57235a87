#include "wire.hpp"

#include <cstring>
#include <tuple>
#include <type_traits>

#include "importing/byte_reader.hpp"

namespace segue::assimp {
namespace {

auto members(Diagnostic& d) { return std::tie(d.file, d.at, d.code, d.message, d.severity); }
auto members(RawJoint& j) { return std::tie(j.name, j.parent, j.rest); }
auto members(RawSkin& s) { return std::tie(s.name, s.joints, s.inverse_binds); }
auto members(RawMorph& m) { return std::tie(m.node, m.name, m.rest, m.joint); }
auto members(RawCurve& c) {
  return std::tie(c.target, c.channel, c.interpolation, c.times, c.values);
}
auto members(RawClip& c) { return std::tie(c.name, c.alias, c.duration, c.curves); }
auto members(RawAsset& a) { return std::tie(a.joints, a.skins, a.morphs, a.clips, a.warnings); }

struct Sender {
  void bytes(void* data, std::size_t size) { message.append(static_cast<char*>(data), size); }
  std::size_t count(std::size_t items) {
    bytes(&items, sizeof items);
    return items;
  }

  std::string message;
};

struct Receiver {
  void bytes(void* data, std::size_t size) { std::memcpy(data, reader.take(size).data(), size); }
  std::size_t count(std::size_t /*items*/) { return reader.count<std::size_t>(1); }

  importing::ByteReader reader;
};

template <class End, class T>
void transfer(End& end, T& value) {
  if constexpr (requires { members(value); }) {
    std::apply([&](auto&... member) { (transfer(end, member), ...); }, members(value));
  } else if constexpr (!requires { value.resize(0); }) {
    end.bytes(&value, sizeof value);
  } else {
    value.resize(end.count(value.size()));
    if constexpr (requires { members(value[0]); }) {
      for (auto& item : value) transfer(end, item);
    } else if (!value.empty()) {
      end.bytes(value.data(), value.size() * sizeof value[0]);
    }
  }
}

}  // namespace

std::string to_wire(Result<RawAsset> result) {
  Sender sender;
  Diagnostics errors = result ? Diagnostics{} : result.error();
  transfer(sender, errors);
  if (result) transfer(sender, *result);
  return std::move(sender.message);
}

Result<RawAsset> from_wire(std::string_view message) {
  Receiver receiver{importing::ByteReader{message}};
  Diagnostics errors;
  transfer(receiver, errors);
  if (!errors.empty()) return tl::make_unexpected(std::move(errors));
  RawAsset asset;
  transfer(receiver, asset);
  return asset;
}

}  // namespace segue::assimp
