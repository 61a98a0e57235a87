#include "fuzz/targets.hpp"

namespace segue::fuzz {

std::vector<Target> targets() {
  std::vector<Target> all = asset_targets();
  for (const Target& target : graph_targets()) all.push_back(target);
  return all;
}

}  // namespace segue::fuzz
