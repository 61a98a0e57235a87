// The stored form of a snapshot: a signature, a version, a checksum, then the fields listed below,
// little-endian, each list after a 64-bit count.

#include "snapshot/stored.hpp"

#include <bit>
#include <cstring>

#include <fmt/core.h>

namespace segue {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view signature = "segue snapshot\r\n";
constexpr std::uint64_t version = 1;

// clang-format off
void list_fields(auto& f, Stored& s)           { f(s.saved, s.outset); }
void list_fields(auto& f, Saved& s)            { f(s.header, s.outlook, s.words, s.spans,
                                                   s.motions, s.motion_serial, s.texts); }
void list_fields(auto& f, Outlook& o)          { f(o.retime_at, o.restless); }
void list_fields(auto& f, GameText& t)         { f(t.variable, t.text); }
void list_fields(auto& f, RunningMotion& r)    { f(r.motion, r.clock); }
void list_fields(auto& f, Motion& m)           { f(m.clip, m.name, m.loop, m.priority, m.fade, m.morph_fade,
                                                   m.root_motion, m.style); }
void list_fields(auto& f, LayerStyle& s)       { f(s.mode, s.reference, s.skips_single_keys, s.rate, s.mask,
                                                   s.joint_modes, s.morph_modes); }
void list_fields(auto& f, OpenSpan& s)         { f(s.key, s.clip, s.event, s.graph, s.state, s.motion); }
void list_fields(auto& f, Outset& o)           { f(o.fingerprint, o.clips, o.graphs, o.variables, o.draws); }
void list_fields(auto& f, Outset::Setting& s)  { f(s.name, s.type, s.value, s.text); }
void list_fields(auto& f, Outset::Playing& p)  { f(p.state, p.clip, p.phase, p.blend_left, p.blend_done, p.one_shot); }
void list_fields(auto& f, Outset::Standing& s) { f(s.graph, s.playing, s.resting, s.target, s.ends, s.status,
                                                   s.may_cut, s.settled, s.triggers); }
template <class A, class B>
void list_fields(auto& f, std::pair<A, B>& p)  { f(p.first, p.second); }
// clang-format on

/// Walks the fields in order. `Bytes` either writes each or reads it.
template <class Bytes>
struct Walk {
  Bytes bytes;

  void operator()(auto&... fields) { (visit(fields), ...); }

  template <class T>
  void visit(T& value) {
    if constexpr (requires { value.resize(0); }) {
      std::uint64_t count = value.size();
      visit(count);
      value.resize(bytes.can_hold(count) ? count : 0);
      for (auto& item : value) visit(item);
    } else if constexpr (requires { list_fields(*this, value); }) {
      list_fields(*this, value);
    } else {
      static_assert(std::is_trivially_copyable_v<T>);
      bytes.copy(&value, sizeof value);
    }
  }
};

struct Writing {
  std::string out;

  static bool can_hold(std::uint64_t /*count*/) { return true; }
  void copy(const void* value, std::size_t size) {
    out.append(static_cast<const char*>(value), size);
  }
};

struct Parsing {
  std::string_view left;
  bool is_whole = true;

  bool can_hold(std::uint64_t count) { return is_whole = is_whole && count <= left.size(); }
  void copy(void* value, std::size_t size) {
    if (!can_hold(size)) return;
    std::memcpy(value, left.data(), size);
    left.remove_prefix(size);
  }
};

}  // namespace

std::string write_snapshot(Stored stored) {
  Walk<Writing> body;
  body(stored);
  std::array<std::uint64_t, 2> head{version, hash_text(body.bytes.out)};
  Walk<Writing> whole{{std::string{signature}}};
  whole(head);
  return whole.bytes.out + body.bytes.out;
}

Result<Stored> read_snapshot(std::string_view bytes) {
  if (!bytes.starts_with(signature)) {
    return failure("", "damaged-snapshot", "this is not a snapshot");
  }
  Walk<Parsing> walk{{bytes.substr(signature.size())}};
  std::array<std::uint64_t, 2> head{};
  walk(head);
  if (walk.bytes.is_whole && head[0] != version) {
    return failure("", "unknown-version",
                   fmt::format("this segue reads version {} snapshots, not {}", version, head[0]));
  }
  Stored stored;
  if (head[1] == hash_text(walk.bytes.left)) {
    walk(stored);
    if (walk.bytes.is_whole && walk.bytes.left.empty()) return stored;
  }
  return failure("", "damaged-snapshot", "the snapshot is damaged or cut short");
}

}  // namespace segue
