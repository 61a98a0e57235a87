#include "asset/names.hpp"

#include <unordered_map>

namespace segue {
namespace {

constexpr const char* morph_prefix = "morph_";

template <class Parts>
void name_the_unnamed(Parts&& parts, const char* prefix) {
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i].name.empty()) parts[i].name = prefix + std::to_string(i);
  }
}

std::vector<std::span<RawMorph>> by_node(std::span<RawMorph> morphs) {
  std::vector<std::span<RawMorph>> nodes;
  std::size_t first = 0;
  for (std::size_t end = 1; end <= morphs.size(); ++end) {
    if (end < morphs.size() && morphs[end].node == morphs[first].node &&
        morphs[end].joint == morphs[first].joint) {
      continue;
    }
    nodes.push_back(morphs.subspan(first, end - first));
    first = end;
  }
  return nodes;
}

}  // namespace

void number_repeats(std::span<std::string* const> names) {
  std::unordered_map<std::string, int> uses;
  for (const std::string* name : names) uses.emplace(*name, 0);
  for (std::string* name : names) {
    int& count = uses[*name];
    if (++count == 1) continue;
    while (uses.contains(*name + '#' + std::to_string(count))) ++count;
    *name += '#' + std::to_string(count);
  }
}

void complete_names(RawAsset& asset) {
  name_the_unnamed(asset.joints, "node_");
  name_the_unnamed(asset.clips, "animation_");

  const auto nodes = by_node(asset.morphs);
  std::vector<std::string*> node_names;
  for (const std::span<RawMorph> morphs : nodes) {
    name_the_unnamed(morphs, morph_prefix);
    std::vector<std::string*> names;
    for (RawMorph& morph : morphs) names.push_back(&morph.name);
    number_repeats(names);
    node_names.push_back(&morphs.front().node);
  }
  number_repeats(node_names);
  for (const std::span<RawMorph> morphs : nodes) {
    for (RawMorph& morph : morphs.subspan(1)) morph.node = morphs.front().node;
  }
}

bool is_placeholder(const std::string& morph_name) { return morph_name.starts_with(morph_prefix); }

}  // namespace segue
