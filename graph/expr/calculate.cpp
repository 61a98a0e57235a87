#include <algorithm>
#include <cmath>

#include <segue/graph/portable_math.hpp>

#include "expr/program.hpp"

namespace segue {
namespace {

double match_range(double x, double low, double peak, double high) {
  if (x < peak) return low == peak ? 1 : std::clamp((x - low) / (peak - low), 0.0, 1.0);
  if (x > peak) return high == peak ? 1 : std::clamp((high - x) / (high - peak), 0.0, 1.0);
  return x == peak ? 1 : 0;
}

double match(double x, double peak) { return match_range(x, peak - 1, peak, peak + 1); }

double truth(bool value) { return value ? 1 : 0; }

}  // namespace

double calculate(Op op, const double* arguments) {
  const double* a = arguments;
  // clang-format off
  switch (op) {
    case Op::negate:         return -a[0];
    case Op::invert:         return truth(a[0] == 0);
    case Op::sin:            return portable::sin(a[0]);
    case Op::cos:            return portable::cos(a[0]);
    case Op::abs:            return std::abs(a[0]);
    case Op::add:            return a[0] + a[1];
    case Op::subtract:       return a[0] - a[1];
    case Op::multiply:       return a[0] * a[1];
    case Op::divide:         return a[0] / a[1];
    case Op::power:          return portable::pow(a[0], a[1]);
    case Op::min:            return std::min(a[0], a[1]);
    case Op::max:            return std::max(a[0], a[1]);
    case Op::less:           return truth(a[0] < a[1]);
    case Op::less_equal:     return truth(a[0] <= a[1]);
    case Op::greater:        return truth(a[0] > a[1]);
    case Op::greater_equal:  return truth(a[0] >= a[1]);
    case Op::equal:          return truth(a[0] == a[1]);
    case Op::unequal:        return truth(a[0] != a[1]);
    case Op::both:           return truth(a[0] != 0 && a[1] != 0);
    case Op::either:         return truth(a[0] != 0 || a[1] != 0);
    case Op::clamp:          return std::min(std::max(a[0], a[1]), a[2]);
    case Op::match:          return match(a[0], a[1]);
    case Op::match_2d:       return match(a[0], a[1]) * match(a[2], a[3]);
    case Op::match_range:    return match_range(a[0], a[1], a[2], a[3]);
    case Op::match_range_2d: return match_range(a[0], a[1], a[2], a[3]) *
                                    match_range(a[4], a[5], a[6], a[7]);
    default:                 return 0;
  }
  // clang-format on
}

}  // namespace segue
