#include <cmath>

#include "explore/trial.hpp"

namespace segue::check {
namespace {

class Shrinker {
 public:
  Shrinker(std::vector<Move> moves, const std::string& code, const Ground& ground)
      : moves_{std::move(moves)}, code_{code}, ground_{ground} {}

  std::vector<Move> shrink() {
    for (std::size_t before = moves_.size() + 1; moves_.size() < before;) {
      before = moves_.size();
      join_times();
      drop_moves();
    }
    for (std::size_t i = 0; i < moves_.size(); ++i) simplify_time(i);
    return moves_;
  }

 private:
  /// Puts `others` in place of `count` moves from `first` on, if the fault is then still there.
  bool replace(std::size_t first, std::size_t count, const std::vector<Move>& others) {
    Trial trial{ground_};
    const std::span<const Move> moves{moves_};
    for (const auto part : {moves.first(first), std::span{others}, moves.subspan(first + count)}) {
      for (const Move& move : part) trial.play(move);
    }
    if (!trial.fault() || trial.fault()->code != code_) return false;
    moves_ = trial.moves();
    return true;
  }

  void drop_moves() {
    for (std::size_t count = moves_.size() / 2; count > 0; count /= 2) {
      for (std::size_t first = 0; first + count <= moves_.size();) {
        if (!replace(first, count, {})) first += count;
      }
    }
  }

  void join_times() {
    for (std::size_t first = 0; first < moves_.size(); ++first) {
      std::size_t end = first;
      double seconds = 0;
      for (; end < moves_.size() && moves_[end].is_time(); ++end) seconds += moves_[end].seconds;
      if (end > first + 1 && !replace(first, end - first, {{{}, seconds, false}})) {
        replace(first, end - first, {{{}, seconds, true}});
      }
    }
  }

  /// Prefers a `wait` of a round number of seconds.
  void simplify_time(std::size_t at) {
    if (!moves_[at].is_time()) return;
    const double seconds = moves_[at].seconds;
    for (const double plain :
         {0.1, 1.0, std::ceil(seconds), std::ceil(seconds * 10) / 10, seconds}) {
      if (plain <= longest_wait && replace(at, 1, {{{}, plain, true}})) return;
    }
  }

  static constexpr double longest_wait = 600;

  std::vector<Move> moves_;
  const std::string& code_;
  const Ground& ground_;
};

}  // namespace

std::vector<Move> shrink(std::vector<Move> moves, const std::string& code, const Ground& ground) {
  return Shrinker{std::move(moves), code, ground}.shrink();
}

}  // namespace segue::check
