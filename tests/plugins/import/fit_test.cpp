#include "importing/fit.hpp"

#include <cmath>
#include <random>

#include <gtest/gtest.h>

#include <segue/graph/curve.hpp>

#include "importing/bezier.hpp"
#include "importing/rotations.hpp"

namespace segue::importing {
namespace {

template <class Function>
RawCurve fit_x(std::vector<double> knots, Function x) {
  Budget budget{0};
  const auto evaluate = [&](double time) { return glm::dvec4{x(time), 0, 0, 0}; };
  return fit_curve({0, Channel::translation, 1e-5}, std::move(knots), evaluate, budget);
}

TEST(Fit, KeepsStraightLinesLinear) {
  const RawCurve curve = fit_x({2, 0, 1, 1}, [](double t) { return std::abs(t - 1); });
  EXPECT_EQ(curve.interpolation, Interpolation::linear);
  EXPECT_EQ(curve.times, (std::vector<float>{0, 1, 2}));
}

TEST(Fit, KeepsStepsStepped) {
  const RawCurve curve = fit_x({0, just_before(0.7), 0.7, 2}, [](double t) { return t >= 0.7; });
  EXPECT_EQ(curve.interpolation, Interpolation::step);
  EXPECT_EQ(sample(curve, std::nextafter(0.7F, 0.0F)).x, 0);
  EXPECT_EQ(sample(curve, 0.7F).x, 1);
}

TEST(Fit, GivesAConstantTwoKeysUnlessItHasOneKnot) {
  EXPECT_EQ(fit_x({0, 1, 2, 3}, [](double) { return 5; }).times, (std::vector<float>{0, 3}));
  EXPECT_EQ(fit_x({}, [](double) { return 5; }).times.size(), 1);
}

TEST(Fit, FollowsACurveWithFewKeys) {
  const RawCurve curve = fit_x({0, 3}, [](double t) { return std::sin(4 * t); });
  EXPECT_LT(curve.times.size(), 70);
  for (int step = 0; step <= 1000; ++step) {
    const float time = 0.003F * static_cast<float>(step);
    ASSERT_NEAR(sample(curve, time).x, std::sin(4.0 * time), 1.5e-5) << time;
  }
}

TEST(Fit, FollowsARotationWhoseSignFlips) {
  const auto turn = [](double t) { return from_euler({5 * t, 2 * t * t, 1}, {0, 1, 2}); };
  const auto evaluate = [&](double t) { return to_xyzw(turn(t)) * (turn(t).w < 0 ? -1.0 : 1.0); };
  Budget budget{0};
  const RawCurve curve =
      fit_curve({0, Channel::rotation, rotation_tolerance}, {0, 0.5, 1, 1.5, 2}, evaluate, budget);
  for (int step = 0; step <= 1000; ++step) {
    const float time = 0.002F * static_cast<float>(step);
    const glm::dvec4 fitted = sample(curve, time);
    const glm::dvec4 exact = evaluate(time);
    ASSERT_LT(std::min(glm::distance(fitted, exact), glm::distance(-fitted, exact)), 2.5e-5)
        << time;
  }
}

TEST(Fit, RefusesMotionThatIsNotANumber) {
  EXPECT_THROW((void)fit_x({0, 1}, [](double t) { return std::sqrt(0.5 - t); }), Refusal);
}

TEST(Fit, RefusesMoreWorkThanItsBudget) {
  Budget budget{0};
  budget.spend(49'990'000);
  const auto noise = [](double t) { return glm::dvec4{std::sin(1e7 * t * t)}; };
  EXPECT_THROW((void)fit_curve(morph_target(0), {0, 1000}, noise, budget), Refusal);
}

TEST(Bezier, FindsTheHeightEvenWhereTheCurveIsUpright) {
  for (const glm::dvec4 handles : {glm::dvec4{0, 1, 1, 0}, {1, 0, 0, 1}, {0.2, -1, 0.9, 3}}) {
    for (int step = 0; step <= 20; ++step) {
      const double t = step / 20.0;
      const glm::dvec2 first{handles.x, handles.y};
      const glm::dvec2 second{handles.z, handles.w};
      const glm::dvec2 point = 3 * t * (1 - t) * ((1 - t) * first + t * second) + t * t * t;
      EXPECT_NEAR(bezier_at(point.x, first, second, 1), point.y, 1e-6);
    }
  }
}

TEST(Euler, GivesBackTheSameRotationInEveryOrderAndAtGimbalLock) {
  std::mt19937 random{1};
  std::uniform_real_distribution<double> angle{-3, 3};
  EulerOrder order{0, 1, 2};
  do {
    for (int round = 0; round < 20; ++round) {
      glm::dvec3 radians{angle(random), angle(random), angle(random)};
      if (round == 0) radians[order[1]] = glm::radians(90.0);
      const glm::dquat rotation = from_euler(radians, order);
      const glm::dquat again = from_euler(to_euler(rotation, order), order);
      EXPECT_NEAR(std::abs(glm::dot(rotation, again)), 1, 1e-12);
    }
  } while (std::ranges::next_permutation(order).found);
}

}  // namespace
}  // namespace segue::importing
