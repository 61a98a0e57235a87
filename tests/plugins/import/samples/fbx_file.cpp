#include "samples/fbx_file.hpp"

#include <bit>
#include <cmath>

#include <fmt/format.h>
#include <zlib.h>

#include "samples/bytes.hpp"

namespace segue::test {
namespace {

FbxRecord to_record(const FbxProperties& properties) {
  FbxRecord record{"Properties70"};
  for (const auto& [name, numbers] : properties) {
    std::vector<FbxRecord::Value> values{name, "", "", ""};
    values.insert(values.end(), numbers.begin(), numbers.end());
    record.children.push_back({"P", values});
  }
  return record;
}

struct TextValue {
  std::string operator()(const std::string& text) const { return '"' + text + '"'; }
  std::string operator()(const FbxName& name) const {
    return (*this)(name.kind + "::" + name.name);
  }
  std::string operator()(const std::vector<float>& floats) const {
    std::vector<std::int64_t> bits;
    bits.reserve(floats.size());
    for (const float number : floats) bits.push_back(std::bit_cast<std::int32_t>(number));
    return (*this)(bits);
  }
  template <class T>
  std::string operator()(const std::vector<T>& array) const {
    return fmt::format("*{} {{\na: {}\n}}", array.size(), fmt::join(array, ","));
  }
  template <class T>
  std::string operator()(T number) const {
    return fmt::format("{}", number);
  }
};

void write_text(const FbxRecord& record, std::string& text) {
  text += record.name + ": ";
  for (const FbxRecord::Value& value : record.values) {
    text += (&value == record.values.data() ? "" : ", ") + std::visit(TextValue{}, value);
  }
  text += record.children.empty() ? "\n" : " {\n";
  for (const FbxRecord& child : record.children) write_text(child, text);
  if (!record.children.empty()) text += "}\n";
}

struct BinaryValue {
  void operator()(std::int64_t number) const { file.put('L', number); }
  void operator()(double number) const { file.put('D', number); }
  void operator()(const std::string& text) const {
    file.put('S', static_cast<int>(text.size())).data += text;
  }
  void operator()(const FbxName& name) const { (*this)(name.name + '\0' + '\1' + name.kind); }
  template <class T>
  void operator()(const std::vector<T>& array) const {
    uLongf size = compressBound(sizeof(T) * array.size());
    std::string packed(size, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &size,
             reinterpret_cast<const Bytef*>(array.data()), sizeof(T) * array.size());
    file.put(std::is_integral_v<T> ? 'l' : sizeof(T) == 4 ? 'f' : 'd');
    file.put(static_cast<int>(array.size()), 1, static_cast<int>(size)).field(packed, size);
  }

  Bytes& file;
};

template <class Size>
void write_binary(const std::vector<FbxRecord>& records, Bytes& file) {
  for (const FbxRecord& record : records) {
    const std::size_t start = file.data.size();
    file.zeros(3 * sizeof(Size)).put(static_cast<char>(record.name.size())).data += record.name;
    const std::size_t first_value = file.data.size();
    for (const FbxRecord::Value& value : record.values) std::visit(BinaryValue{file}, value);
    const auto values_size = static_cast<Size>(file.data.size() - first_value);
    if (!record.children.empty()) write_binary<Size>(record.children, file);
    Bytes header;
    header.put(static_cast<Size>(file.data.size()), static_cast<Size>(record.values.size()),
               values_size);
    file.data.replace(start, header.data.size(), header.data);
  }
  file.zeros(3 * sizeof(Size) + 1);
}

}  // namespace

FbxFile::Id FbxFile::add(const std::string& kind, const std::string& name, Id parent,
                         const FbxProperties& properties, const std::string& subkind) {
  const Id id = static_cast<Id>(objects_.children.size()) + 1;
  objects_.children.push_back({kind, {id, FbxName{name, kind}, subkind}, {to_record(properties)}});
  connect(id, parent);
  return id;
}

FbxFile::Id FbxFile::take(const std::string& name, double start, double stop) {
  stack_ = add("AnimationStack", name, 0,
               {{"LocalStart", {start * ticks_a_second}}, {"LocalStop", {stop * ticks_a_second}}});
  return layer({});
}

FbxFile::Id FbxFile::animate(Id layer, Id object, const std::string& property,
                             const std::string& component, const std::vector<FbxKey>& keys) {
  std::vector<std::int64_t> times;
  std::vector<std::int64_t> flags;
  std::vector<double> values;
  std::vector<float> data;
  for (const FbxKey& key : keys) {
    times.push_back(std::llround(key.time * ticks_a_second));
    values.push_back(key.value);
    flags.push_back(key.flags);
    data.insert(data.end(), key.data.begin(), key.data.end());
  }
  const Id node = add("AnimationCurveNode", "", layer);
  const Id curve = add("AnimationCurve", "", 0);
  objects_.children.back().children = {{"KeyTime", {times}},
                                       {"KeyValueFloat", {values}},
                                       {"KeyAttrFlags", {flags}},
                                       {"KeyAttrDataFloat", {data}},
                                       {"KeyAttrRefCount", {std::vector<Id>(keys.size(), 1)}}};
  connect(node, object, property);
  connect(curve, node, "d|" + component);
  return curve;
}

void FbxFile::connect(Id child, Id parent, const std::string& property) {
  connections_.children.push_back({"C", {property.empty() ? "OO" : "OP", child, parent, property}});
}

std::vector<FbxRecord> FbxFile::records() const {
  return {{"FBXHeaderExtension", {}, {{"FBXVersion", {version}}}},
          {"GlobalSettings", {}, {to_record(settings)}},
          objects_,
          connections_};
}

std::string FbxFile::text() const {
  std::string text = "; FBX project file\n";
  for (const FbxRecord& record : records()) write_text(record, text);
  return text;
}

std::string FbxFile::binary() const {
  Bytes file{"Kaydara FBX Binary  "};
  file.put('\0', '\x1A', '\0', static_cast<int>(version));
  if (version >= 7500) {
    write_binary<std::uint64_t>(records(), file);
  } else {
    write_binary<std::uint32_t>(records(), file);
  }
  return file.data;
}

}  // namespace segue::test
