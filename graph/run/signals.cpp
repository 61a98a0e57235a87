#include <segue/graph/signals.hpp>

#include "run/runtime.hpp"

namespace segue {
namespace {

void deliver_to(Signals& signals, const Event& event) {
  using enum Event::Kind;
  switch (event.kind) {
    case transition:
      return signals.transition(event);
    case left:
      return signals.left(event);
    case entered:
      return signals.entered(event);
    case settled:
      return;
    case request_ended:
      if (event.status == Status::arrived) signals.arrived(event);
      return signals.request_ended(event);
    case point:
    case span_start:
      return signals.event(event);
    case span_end:
      return signals.span_ended(event);
    case report:
      return signals.report(event);
    case motion_ended:
      return signals.motion_ended(event);
  }
}

}  // namespace

Signals& Character::signals() {
  if (!runtime_->signals) {
    runtime_->signals = std::make_shared<Signals>();
    runtime_->deliver = deliver_to;
  }
  return *runtime_->signals;
}

}  // namespace segue
