#pragma once

#include <segue/graph/ids.hpp>

namespace segue {

/// The id after `id`.
template <class Id>
[[nodiscard]] constexpr Id after(Id id) {
  return id_at<Id>(index(id) + 1);
}

/// The ids from `first` up to `last`, for a range-based loop.
template <class Id>
struct IdRange {
  struct Iterator {
    Id id;
    Id operator*() const { return id; }
    void operator++() { id = after(id); }
    friend bool operator==(Iterator, Iterator) = default;
  };

  Id first;
  Id last;

  [[nodiscard]] Iterator begin() const { return {first}; }
  [[nodiscard]] Iterator end() const { return {last}; }
  [[nodiscard]] bool contains(Id id) const { return id >= first && id < last; }
};

}  // namespace segue
