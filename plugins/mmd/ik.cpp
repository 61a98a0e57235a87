#include "ik.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "importing/rotations.hpp"

namespace segue::mmd {
namespace {

using namespace importing;

constexpr EulerOrder limit_order{2, 1, 0};

/// Once an iteration moves no link by more than this, in quaternion units, further ones are idle.
constexpr double settled = 1e-7;

std::optional<Hinge> hinge_of(const std::optional<AngleLimits>& limits) {
  if (!limits) return std::nullopt;
  const auto locked = [&](int axis) {
    return limits->low[axis % 3] == 0 && limits->high[axis % 3] == 0;
  };
  for (int axis = 0; axis < 3; ++axis) {
    if (!locked(axis + 1) || !locked(axis + 2)) continue;
    const double low = limits->low[axis];
    const double high = limits->high[axis];
    return Hinge{axis, turn_about(axis, (low + high) / 2), Arc{(high - low) / 2}};
  }
  return std::nullopt;
}

/// `turn`, cut back to `most`.
inline glm::dquat within(const glm::dquat& turn, const Arc& most) {
  const glm::dvec3 axis{turn.x, turn.y, turn.z};
  if (turn.w >= most.cosine || axis == glm::dvec3{0}) return turn;
  return {most.cosine, most.sine * glm::normalize(axis)};
}

/// The shortest turn that points `from` toward `to`; none if they are opposed or one is zero.
inline glm::dquat turn_toward(const glm::dvec3& from, const glm::dvec3& to) {
  const double lengths = std::sqrt(glm::dot(from, from) * glm::dot(to, to));
  const glm::dquat turn{lengths + glm::dot(from, to), glm::cross(from, to)};
  const double size = glm::length(turn);
  return size > 1e-12 ? turn * (1 / size) : glm::dquat{1, 0, 0, 0};
}

/// The part of `rotation` that is about the hinge, cut back to its limits.
inline glm::dquat bend(const Hinge& hinge, const glm::dquat& rotation) {
  glm::dvec3 across{0};
  across[(hinge.axis + 2) % 3] = 1;
  glm::dvec3 turned = rotation * across;
  turned[hinge.axis] = 0;
  return hinge.middle * within(turn_toward(hinge.middle * across, turned), hinge.reach);
}

}  // namespace

Arc::Arc(double radians) {
  const double half = std::min(std::abs(radians), std::numbers::pi) / 2;
  cosine = std::cos(half);
  sine = std::sin(half);
}

IkSolver::IkSolver(const Model& model, const IkChain& chain, Budget& budget)
    : iterations_{chain.iterations}, most_turn_{chain.most_turn} {
  for (int bone = chain.effector; bone >= 0; bone = model.bones[bone].parent) path_.push_back(bone);
  budget.spend(path_.size() * (chain.links.size() + 1));
  std::size_t top = 0;
  for (const IkLink& link : chain.links) {
    const std::size_t height = std::ranges::find(path_, link.bone) - path_.begin();
    if (height == 0 || height == path_.size()) continue;  // It cannot move the effector.
    links_.push_back({height, link.limits, hinge_of(link.limits)});
    top = std::max(top, height);
  }
  base_ = model.bones[path_[top]].parent;
  path_.resize(top + 1);
}

double IkSolver::turn(const Link& link, const glm::dvec3& goal, std::span<Placement> locals) const {
  glm::dvec3 from = locals[path_[0]].translation;
  for (std::size_t height = 1; height < link.height; ++height) {
    from = locals[path_[height]].translation + locals[path_[height]].rotation * from;
  }
  glm::dvec3 to = goal;
  for (std::size_t height = path_.size() - 1; height >= link.height; --height) {
    to = seen_from(locals[path_[height]], to);
  }

  glm::dquat& rotation = locals[path_[link.height]].rotation;
  const glm::dquat before = rotation;
  rotation = before * within(turn_toward(from, to), most_turn_);
  if (link.hinge) {
    rotation = bend(*link.hinge, rotation);
  } else if (link.limits) {
    const glm::dvec3 angles = to_euler(rotation, limit_order);
    rotation = from_euler(glm::clamp(angles, link.limits->low, link.limits->high), limit_order);
  }
  return glm::dot(rotation - before, rotation - before);
}

void IkSolver::solve(const glm::dvec3& goal, std::span<Placement> locals, Budget& budget) const {
  for (std::uint32_t iteration = 0; iteration < iterations_; ++iteration) {
    budget.spend(links_.size() * (1 + path_.size() / 8));
    double moved = 0;
    for (const Link& link : links_) moved = std::max(moved, turn(link, goal, locals));
    if (moved < settled * settled) break;
  }
}

}  // namespace segue::mmd
