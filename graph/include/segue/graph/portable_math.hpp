#pragma once

/// Functions of `<cmath>` that give the same bits on every platform, which the C library's do not.
/// They use only operations whose results IEEE 754 fixes. Angles are in radians.
namespace segue::portable {

/// Off by less than 3e-16 up to an angle of 1e15; beyond that, only sure to lie from -1 to 1.
[[nodiscard]] double sin(double angle);
[[nodiscard]] double cos(double angle);

/// For finite arguments. Off by less than 1e-15.
[[nodiscard]] double atan2(double y, double x);

/// Off by at most one in the last place, and exact where the result is, as that of `pow(9, 1.5)`.
[[nodiscard]] double exp2(double power);
[[nodiscard]] double pow(double base, double power);

}  // namespace segue::portable
