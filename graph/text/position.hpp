#pragma once

#include <string_view>

#include <segue/graph/diagnostic.hpp>

namespace segue {

/// Turns ascending byte offsets in UTF-8 text into lines and columns, reading the text once.
class PositionCounter {
 public:
  explicit PositionCounter(std::string_view text) : text_{text} {}

  Position at(std::size_t offset) {
    for (; offset_ < offset && offset_ < text_.size(); ++offset_) {
      if (text_[offset_] == '\n') {
        position_ = {position_.line + 1, 1};
      } else if ((text_[offset_] & 0xC0) != 0x80) {
        ++position_.column;
      }
    }
    return position_;
  }

 private:
  std::string_view text_;
  std::size_t offset_ = 0;
  Position position_{1, 1};
};

}  // namespace segue
