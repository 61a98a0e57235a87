#include "rig_size.hpp"

#include <vector>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <segue/pose/pose.hpp>

namespace segue::check {

float rig_size(const Rig& rig) {
  std::vector<glm::mat4> rest(rig.joint_count());
  if (rest.empty()) return 1;
  evaluate_pose(rig, {}, rest);
  glm::vec3 low{rest.front()[3]};
  glm::vec3 high = low;
  for (const glm::mat4& joint : rest) {
    low = glm::min(low, glm::vec3{joint[3]});
    high = glm::max(high, glm::vec3{joint[3]});
  }
  const float size = glm::distance(low, high);
  return size > 0 ? size : 1;
}

}  // namespace segue::check
