#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include <segue/planner/cost.hpp>

namespace segue {

/// One way of getting somewhere: a hop, and the label that it leaves from.
struct Label {
  enum class Stage : std::uint8_t { offered, taken, arrived };

  Cost spent;             ///< Until the hop starts; for a label that has arrived, in all.
  Cost left;              ///< At least this much more.
  std::uint32_t key = 0;  ///< Of the labels that share one, only the best is followed further.
  std::uint32_t parent = 0;
  std::uint32_t hop = 0;   ///< The forecast's own, to say which hop this is,
  std::uint32_t note = 0;  ///< and what came of it.
  Stage stage = Stage::offered;
};

/// A* over labels that a forecast supplies. It keeps its memory from one search to the next.
///
/// A forecast has two members. `expand(search, index)` offers a label's hops, in file order, each
/// at a cost that is not too high. `take(search, index)` works one out in full: it sets the label's
/// true cost and its stage, or returns false if the hop is shut.
class RouteSearch {
 public:
  static constexpr std::uint32_t origin = 0;  ///< The label that every route starts from.

  /// Makes room, so that a search of that size does not allocate.
  void reserve(std::size_t labels, std::size_t keys) {
    labels_.reserve(labels);
    open_.reserve(labels);
    closed_.resize(std::max(closed_.size(), keys));
  }

  /// The last label of the cheapest route. Ties go to the route that is first in file order.
  template <class Forecast>
  [[nodiscard]] std::optional<std::uint32_t> run(Forecast& forecast, std::size_t keys) {
    reserve(1, keys);
    ++round_;
    open_.clear();
    labels_.assign(1, Label{});
    forecast.expand(*this, origin);
    while (!open_.empty()) {
      std::ranges::pop_heap(open_, Later{this});
      const auto [promised, index] = open_.back();
      open_.pop_back();
      if (closed_[labels_[index].key] == round_) continue;
      if (labels_[index].stage == Label::Stage::offered && !forecast.take(*this, index)) continue;
      const Label& label = labels_[index];
      if (label.spent + label.left > promised) {
        push(index);
      } else if (label.stage == Label::Stage::arrived) {
        return index;
      } else {
        closed_[label.key] = round_;
        forecast.expand(*this, index);
      }
    }
    return std::nullopt;
  }

  /// Whether this search has followed a label with that key already.
  [[nodiscard]] bool is_closed(std::uint32_t key) const { return closed_[key] == round_; }

  void offer(const Label& label) {
    labels_.push_back(label);
    push(static_cast<std::uint32_t>(labels_.size() - 1));
  }

  [[nodiscard]] Label& operator[](std::uint32_t index) { return labels_[index]; }

 private:
  struct Open {
    Cost bound;
    std::uint32_t index;
  };

  struct Later {
    const RouteSearch* search;
    bool operator()(const Open& a, const Open& b) const {
      return a.bound == b.bound ? search->precedes(b.index, a.index) : a.bound > b.bound;
    }
  };

  /// Whether route `a` takes the earlier exit where the two part. Neither leads on to the other.
  [[nodiscard]] bool precedes(std::uint32_t a, std::uint32_t b) const {
    while (labels_[a].parent != labels_[b].parent) {
      std::uint32_t& deeper = labels_[a].parent > labels_[b].parent ? a : b;
      deeper = labels_[deeper].parent;
    }
    return a < b;
  }

  void push(std::uint32_t index) {
    open_.push_back({labels_[index].spent + labels_[index].left, index});
    std::ranges::push_heap(open_, Later{this});
  }

  std::vector<Label> labels_;
  std::vector<Open> open_;
  std::vector<std::uint64_t> closed_;  ///< For each key, the last round that closed it.
  std::uint64_t round_ = 0;
};

}  // namespace segue
