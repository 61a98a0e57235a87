// The C library's functions on `long double` stand for the true values.

#include <cmath>
#include <limits>
#include <numbers>
#include <random>

#include <gmock/gmock.h>

#include <segue/graph/portable_math.hpp>

namespace segue::test {
namespace {

constexpr int draws = 20'000;
constexpr double infinity = std::numeric_limits<double>::infinity();

struct PortableMath : testing::Test {
  double between(double low, double high) {
    return std::uniform_real_distribution{low, high}(random);
  }
  /// Of either sign, and as often in one decade as in another.
  double of_size(double least, double most) {
    const double size = std::exp(between(std::log(least), std::log(most)));
    return random() % 2 == 0 ? size : -size;
  }

  std::mt19937 random;
};

/// In units of the last place.
long double error_of(double value, long double truth) {
  const double size = std::abs(static_cast<double>(truth));
  return std::abs(value - truth) / (std::nextafter(size, infinity) - size);
}

TEST_F(PortableMath, SineAndCosineKeepTheirBound) {
  for (int i = 0; i < draws; ++i) {
    const double angle = i % 2 == 0 ? between(-7, 7) : of_size(1e-20, 1e15);
    ASSERT_LT(std::abs(portable::sin(angle) - sinl(angle)), 3e-16) << angle;
    ASSERT_LT(std::abs(portable::cos(angle) - cosl(angle)), 3e-16) << angle;
    ASSERT_LE(std::abs(portable::sin(of_size(1e15, 1e308))), 1);
  }
  EXPECT_EQ(portable::sin(0), 0);
  EXPECT_EQ(portable::sin(1e-300), 1e-300);
  EXPECT_EQ(portable::sin(std::numbers::pi / 2), 1);
  EXPECT_EQ(portable::cos(0), 1);
  EXPECT_EQ(portable::cos(std::numbers::pi), -1);
  EXPECT_TRUE(std::isnan(portable::cos(infinity)));
}

TEST_F(PortableMath, ArcTangentKeepsItsBoundInEachQuadrant) {
  for (int i = 0; i < draws; ++i) {
    const double y = of_size(1e-3, 1e3);
    const double x = of_size(1e-3, 1e3);
    ASSERT_LT(std::abs(portable::atan2(y, x) - atan2l(y, x)), 1e-15) << y << ' ' << x;
  }
  for (const double y : {-1.0, -0.0, 0.0, 1.0}) {
    for (const double x : {-1.0, -0.0, 0.0, 1.0}) {
      EXPECT_DOUBLE_EQ(portable::atan2(y, x), std::atan2(y, x)) << y << ' ' << x;
    }
  }
}

TEST_F(PortableMath, PowersAreWithinOneInTheLastPlace) {
  for (int i = 0; i < draws; ++i) {
    const double doublings = i % 2 == 0 ? between(-1074, 1023) : between(-3, 3);
    ASSERT_LE(error_of(portable::exp2(doublings), exp2l(doublings)), 1) << doublings;
    const double base = i % 3 == 0 ? std::abs(of_size(1e-310, 1e308)) : between(0, 3);
    const double power = doublings / std::log2(base);
    ASSERT_LE(error_of(portable::pow(base, power), powl(base, power)), 1) << base << ' ' << power;
  }
}

TEST_F(PortableMath, PowersThatADoubleHoldsAreExact) {
  for (int base = 2; base < 300; ++base) {
    double whole = base;
    for (int power = 1; whole < 0x1p53; ++power) {
      ASSERT_EQ(portable::pow(-base, power), power % 2 == 0 ? whole : -whole);
      ASSERT_EQ(portable::pow(base * base, power / 2.0), whole);
      whole *= base;
    }
  }
  for (int power = -1074; power < 1024; ++power) {
    ASSERT_EQ(portable::exp2(power), std::ldexp(1, power));
    ASSERT_EQ(portable::pow(0.5, -power), std::ldexp(1, power));
  }
}

TEST_F(PortableMath, PowersOfZeroesInfinitiesAndNegativesAreAsInC) {
  std::vector<double> numbers;
  for (const double size :
       {0.0, 1e-320, 0.25, 0.5, 1.0, 2.0, 3.0, 4.0, 1e308, infinity, std::nan("")}) {
    numbers.insert(numbers.end(), {size, -size});
  }
  for (const double power : numbers) {
    EXPECT_THAT(portable::exp2(power), testing::NanSensitiveDoubleEq(std::exp2(power)));
    for (const double base : numbers) {
      SCOPED_TRACE(testing::Message{} << base << " ** " << power);
      const double value = portable::pow(base, power);
      EXPECT_THAT(value, testing::NanSensitiveDoubleEq(std::pow(base, power)));
      EXPECT_TRUE(std::isnan(value) || std::signbit(value) == std::signbit(std::pow(base, power)));
    }
  }
}

}  // namespace
}  // namespace segue::test
