// Boost asks these of a program that uses its signals without exceptions.

#include <cstdlib>

#include <boost/throw_exception.hpp>

namespace boost {

void throw_exception(const std::exception& /*error*/) { std::abort(); }

void throw_exception(const std::exception& /*error*/, const source_location& /*where*/) {
  std::abort();
}

}  // namespace boost
