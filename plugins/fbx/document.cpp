#include "document.hpp"

#include <algorithm>
#include <iterator>

namespace segue::fbx {
namespace {

using namespace importing;

/// A property's values follow its name, type, label and flags.
constexpr std::size_t first_value = 4;

/// Names carry their kind: `name\0\1Model` in the binary form, `Model::name` in text.
std::string plain_name(std::string_view name, bool binary) {
  if (binary) return std::string{name.substr(0, name.find('\0'))};
  const std::size_t colons = name.find("::");
  return std::string{colons == std::string_view::npos ? name : name.substr(colons + 2)};
}

std::uint64_t steps_to_read(const Record& record) {
  std::uint64_t steps = 1;
  for (const Value& value : record.values) steps += value.array_type == 0 ? value.bytes.size() : 0;
  for (const Record& child : record.children) steps += steps_to_read(child);
  return steps;
}

}  // namespace

Properties::Properties(const Record& owner, const Properties* defaults) : defaults_{defaults} {
  for (const Record& property : owner["Properties70"].children) {
    if (property.values.size() > first_value) by_name_[property.value().bytes] = &property;
  }
}

const Record* Properties::find(std::string_view name) const {
  if (const auto found = by_name_.find(name); found != by_name_.end()) return found->second;
  return defaults_ == nullptr ? nullptr : defaults_->find(name);
}

double Properties::number(std::string_view name, double absent) const {
  const Record* property = find(name);
  return property == nullptr ? absent : property->value(first_value).number;
}

std::int64_t Properties::integer(std::string_view name, std::int64_t absent) const {
  const Record* property = find(name);
  return property == nullptr ? absent : property->value(first_value).integer;
}

glm::dvec3 Properties::vector(std::string_view name, double absent) const {
  const Record* property = find(name);
  if (property == nullptr) return glm::dvec3{absent};
  const auto component = [&](std::size_t i) { return property->value(first_value + i).number; };
  return {component(0), component(1), component(2)};
}

Document::Document(std::string_view bytes, Budget& budget)
    : budget_{budget}, file_{is_binary(bytes) ? read_binary(bytes) : read_text(bytes)} {
  read_header();
  for (const char* part : {"Objects", "Connections"}) {
    if (file_[part].name.empty()) refuse("the file has no {}; it is cut short, or not FBX", part);
  }
  for (const Record& type : file_["Definitions"].children) {
    defaults_.try_emplace(type.value().bytes, type["PropertyTemplate"]);
  }
  read_objects(is_binary(bytes));
}

void Document::read_header() {
  const Record& header = file_["FBXHeaderExtension"];
  version_ = header["FBXVersion"].value().integer;
  if (version_ > 0 && version_ < 7000) {
    refuse_as("unsupported",
              fmt::format("this is FBX version {}; export it as FBX 2011 or later", version_));
  }
  const Record& clock = header["OtherFlags"]["TCDefinition"];
  const bool says = header["FBXHeaderVersion"].value().integer >= 1004 && !clock.values.empty();
  const bool old_clock = says ? clock.value().integer == 127 : version_ < 8000;
  ticks_a_second_ = old_clock ? 46'186'158'000 : 141'120'000;
}

void Document::read_objects(bool binary) {
  std::unordered_map<std::int64_t, Object*> by_id;
  for (const Record& record : file_["Objects"].children) {
    objects_.push_back({&record, plain_name(record.value(1).bytes, binary), record.name,
                        record.value(2).bytes, &defaults_[record.name], steps_to_read(record)});
    by_id.emplace(record.value().integer, &objects_.back());
  }
  for (const Record& connection : file_["Connections"].children) {
    const std::string_view type = connection.value().bytes;
    const auto child = by_id.find(connection.value(1).integer);
    const auto parent = by_id.find(connection.value(2).integer);
    if ((type != "OO" && type != "OP") || child == by_id.end() || parent == by_id.end()) continue;
    const std::string_view property = connection.value(3).bytes;
    parent->second->children.push_back({child->second, property});
    child->second->parents.push_back({parent->second, property});
  }
}

std::vector<Link> Document::select(const std::vector<Link>& links, std::string_view kind) const {
  budget_.spend(links.size());
  std::vector<Link> selected;
  std::ranges::copy_if(links, std::back_inserter(selected), [&](const Link& link) {
    return link.object->kind == kind || link.object->subkind == kind;
  });
  for (const Link& link : selected) budget_.spend(link.object->steps);
  return selected;
}

}  // namespace segue::fbx
