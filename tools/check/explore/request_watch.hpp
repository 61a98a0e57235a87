#pragma once

#include <cstddef>
#include <optional>

#include <segue/scenario/observer.hpp>

#include "explore/fault.hpp"

namespace segue::check {

/// Holds each request to its ETA, and to ending at all, for as long as no input changes.
class RequestWatch final : public scenario::Observer {
 public:
  explicit RequestWatch(FirstFault& first) : first_{first} {}

  [[nodiscard]] bool is_watching() const { return promise_.has_value(); }
  [[nodiscard]] std::size_t requests() const { return requests_; }
  [[nodiscard]] std::size_t etas_kept() const { return etas_kept_; }
  void input_changed() { promise_.reset(); }

  void planned(const scenario::Stage& stage, const Plan& plan, bool requested) override;
  void event(const scenario::Stage& stage, const Event& event) override;
  void stepped(const scenario::Stage& stage) override;

 private:
  struct Promise {
    StateId target{};
    bool exact = false;
    Time made{};
    Time due{};  ///< The ETA if it is exact, and else when patience runs out.
    int steps_overdue = 0;
  };

  void break_eta(const scenario::Stage& stage, const std::string& outcome, Time until,
                 Status status);

  FirstFault& first_;
  std::optional<Promise> promise_;
  std::size_t requests_ = 0;
  std::size_t etas_kept_ = 0;
};

}  // namespace segue::check
