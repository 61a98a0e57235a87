// Each function brings its argument into a short range, and sums a Taylor series there.

#include <segue/graph/portable_math.hpp>

#include <array>
#include <cfloat>
#include <cmath>
#include <limits>
#include <numbers>

static_assert(FLT_EVAL_METHOD == 0, "each operation has to round to its own type");

namespace segue::portable {
namespace {

using std::numbers::pi;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// A number with twice the digits of a double: `high`, and what rounding to it left out.
struct Wide {
  double high = 0;
  double low = 0;
};

constexpr Wide quarter_turn{pi / 2, 6.123233995736766e-17};
constexpr Wide ln2{std::numbers::ln2, 2.3190468138462996e-17};
constexpr Wide third{1.0 / 3, 1.850371707708594e-17};

Wide exact_sum(double a, double b) {
  const double sum = a + b;
  const double of_b = sum - a;
  return {sum, (a - (sum - of_b)) + (b - of_b)};
}

/// Splits the factors into halves whose products are exact, as Dekker did.
Wide exact_product(double a, double b) {
  const auto halves = [](double x) {
    const double shifted = x * (0x1p27 + 1);
    const double high = shifted - (shifted - x);
    return Wide{high, x - high};
  };
  const Wide p = halves(a);
  const Wide q = halves(b);
  const double product = a * b;
  return {product, p.high * q.high - product + p.high * q.low + p.low * q.high + p.low * q.low};
}

Wide operator+(Wide a, Wide b) {
  const Wide sum = exact_sum(a.high, b.high);
  return exact_sum(sum.high, sum.low + a.low + b.low);
}

Wide operator*(Wide a, Wide b) {
  const Wide product = exact_product(a.high, b.high);
  return exact_sum(product.high, product.low + a.high * b.low + a.low * b.high);
}

/// 1/first!, 1/(first + step)! and so on.
template <std::size_t Count>
constexpr std::array<double, Count> over_factorials(int first, int step) {
  std::array<double, Count> terms{};
  for (double& term : terms) {
    double factorial = 1;
    for (int n = 2; n <= first; ++n) factorial *= n;
    term = 1 / factorial;
    first += step;
  }
  return terms;
}

/// 1/first, 1/(first + 2) and so on.
template <std::size_t Count>
constexpr std::array<double, Count> over_odd_numbers(int first) {
  std::array<double, Count> terms{};
  for (double& term : terms) {
    term = 1.0 / first;
    first += 2;
  }
  return terms;
}

/// terms[0] + terms[1]·x + terms[2]·x² and so on.
template <std::size_t Count>
double series(const std::array<double, Count>& terms, double x) {
  double sum = terms.back();
  for (std::size_t i = Count - 1; i-- > 0;) sum = sum * x + terms[i];
  return sum;
}

/// The sine of `angle` and a number of quarter turns more.
double sine(double angle, long long quarters) {
  if (!std::isfinite(angle)) return not_a_number;
  if (std::abs(angle) > 1e15) angle = std::fmod(angle, 2 * pi);
  if (std::abs(angle) > pi / 4) {
    const double whole = std::round(angle / quarter_turn.high);
    angle = (Wide{angle} + Wide{-whole} * quarter_turn).high;
    quarters += static_cast<long long>(whole);
  }
  static constexpr auto of_sine = over_factorials<8>(3, 2);
  static constexpr auto of_cosine = over_factorials<9>(2, 2);
  const double square = -angle * angle;
  const double value = quarters % 2 == 0 ? angle + angle * square * series(of_sine, square)
                                         : 1 + square * series(of_cosine, square);
  return (quarters & 2) == 0 ? value : -value;
}

/// The arc tangent of a slope from 0 to 1.
double arc_tangent(double slope) {
  static constexpr auto terms = over_odd_numbers<20>(3);
  const bool is_steep = slope > std::numbers::sqrt2 - 1;
  if (is_steep) slope = (slope - 1) / (slope + 1);
  const double square = -slope * slope;
  return (is_steep ? pi / 4 : 0) + (slope + slope * square * series(terms, square));
}

/// Of a finite `x` above 0. It is 2·atanh((m − 1)/(m + 1)) for the significand m.
Wide logarithm(double x) {
  int exponent = 0;
  double m = std::frexp(x, &exponent);
  if (m < std::numbers::sqrt2 / 2) {
    m *= 2;
    --exponent;
  }
  const Wide divisor = exact_sum(m, 1);
  const double rough = (m - 1) / divisor.high;
  const Wide ratio{rough, (Wide{m - 1} + Wide{-rough} * divisor).high / divisor.high};
  const Wide square = ratio * ratio;
  static constexpr auto terms = over_odd_numbers<12>(5);
  const Wide rest = square * (third + Wide{square.high * series(terms, square.high)});
  return Wide{static_cast<double>(exponent)} * ln2 + Wide{2} * (ratio + ratio * rest);
}

/// e to the power of `power` times `scale`.
double exponential(double power, Wide scale) {
  if (const double rough = power * scale.high; !(std::abs(rough) < 750)) {
    return std::isnan(rough) ? not_a_number : rough > 0 ? infinity : 0;
  }
  const Wide x = Wide{power} * scale;
  const double doublings = std::round(x.high / ln2.high);
  const Wide rest = x + Wide{-doublings} * ln2;
  static constexpr auto terms = over_factorials<13>(3, 1);
  const Wide sum =
      Wide{1} + rest + rest * rest * exact_sum(0.5, rest.high * series(terms, rest.high));
  return std::ldexp(sum.high, static_cast<int>(doublings));
}

/// `base` is not negative.
double unsigned_power(double base, double power) {
  if (base == 1) return 1;
  if (base == 0 || base == infinity) return (base == 0) == (power > 0) ? 0 : infinity;
  return exponential(power, logarithm(base));
}

}  // namespace

double sin(double angle) { return sine(angle, 0); }

double cos(double angle) { return sine(angle, 1); }

double atan2(double y, double x) {
  const double across = std::abs(x);
  const double up = std::abs(y);
  double angle = 0;
  if (up != 0) angle = up > across ? pi / 2 - arc_tangent(across / up) : arc_tangent(up / across);
  return std::copysign(std::signbit(x) ? pi - angle : angle, y);
}

double exp2(double power) { return exponential(power, ln2); }

double pow(double base, double power) {
  if (power == 2) return base * base;
  if (power == 0 || base == 1) return 1;
  if (std::isnan(base) || std::isnan(power)) return not_a_number;
  const double size = unsigned_power(std::abs(base), power);
  if (!std::signbit(base)) return size;
  if (power != std::floor(power)) return base == 0 || base == -infinity ? size : not_a_number;
  return std::abs(std::fmod(power, 2)) == 1 ? -size : size;
}

}  // namespace segue::portable
