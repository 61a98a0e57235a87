#pragma once

#include "play/activity.hpp"
#include "route/inputs.hpp"

namespace segue {

/// The members of `Reading`, for each of the interfaces that a controller is handed.
template <class Interface>
class Reader : public Interface {
 public:
  Reader(Inputs& inputs, const World& world, GraphId graph, Time now)
      : definition_{inputs.definition},
        // What controllers read is known from their fields, so it is not recorded here.
        inputs_{inputs.definition, inputs.block, inputs.forecasting},
        world_{world},
        graph_{graph},
        now_{now} {}

  [[nodiscard]] Time now() const final { return now_; }
  [[nodiscard]] double value(Expression expression) final {
    return expression ? inputs_.evaluate(expression.id, world_, graph_, now_) : 0;
  }
  [[nodiscard]] bool value(Condition condition) final {
    return inputs_.holds(condition.id, world_, graph_, now_);
  }
  [[nodiscard]] double value(Input variable) final {
    if (definition_.trigger_slots[index(variable.id)] == no_index) {
      return inputs_.block.value(variable.id);
    }
    return inputs_.is_set(variable.id, world_, graph_, now_) ? 1 : 0;
  }

 protected:
  ~Reader() = default;

  const Definition& definition_;
  Inputs inputs_;
  const World& world_;
  GraphId graph_;
  Time now_;
};

}  // namespace segue
