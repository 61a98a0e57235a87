#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <memory_resource>
#include <span>

namespace segue {

/// The memory of one place in a crowd. It hands out its own bytes in order, and turns to the heap
/// when they are used up. Only the thread that has the place's character uses it, so it has no
/// lock.
class Room final : public std::pmr::memory_resource {
 public:
  /// Starts afresh in `bytes`. All that it handed out before must have come back.
  void clear(std::span<std::byte> bytes) {
    own_ = bytes;
    free_ = bytes.size();
    asked_ = 0;
  }

  [[nodiscard]] std::span<std::byte> own() const { return own_; }
  [[nodiscard]] std::size_t on_heap() const { return on_heap_; }
  /// How many bytes would have held all that was asked for since `clear`.
  [[nodiscard]] std::size_t asked() const { return asked_; }

 private:
  void* do_allocate(std::size_t size, std::size_t alignment) override {
    asked_ += size + alignment;
    void* next = own_.last(free_).data();
    if (size != 0 && std::align(alignment, size, next, free_) != nullptr) {
      free_ -= size;
      return next;
    }
    void* memory = std::pmr::new_delete_resource()->allocate(size, alignment);
    on_heap_ += size;
    return memory;
  }

  void do_deallocate(void* memory, std::size_t size, std::size_t alignment) override {
    const std::less<const void*> before;
    if (!before(memory, own_.data()) && before(memory, own_.data() + own_.size())) return;
    std::pmr::new_delete_resource()->deallocate(memory, size, alignment);
    on_heap_ -= size;
  }

  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }

  std::span<std::byte> own_;
  std::size_t free_ = 0;
  std::size_t asked_ = 0;
  std::size_t on_heap_ = 0;
};

}  // namespace segue
