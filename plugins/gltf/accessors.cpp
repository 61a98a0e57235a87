#include "accessors.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <limits>

#include "item.hpp"

namespace segue::gltf {
namespace {

/// Where an accessor's elements, sparse indices or sparse values lie.
struct Elements {
  int accessor;
  int view;
  std::size_t offset;
  std::size_t count;
  std::size_t width;
  int component_type;
  bool normalised;
};

template <class Stored, class Number>
std::vector<Number> read_as(const Elements& elements, const tinygltf::Model& model, Views& views) {
  const std::string_view bytes = views.bytes(elements.view);
  const std::size_t size = elements.width * sizeof(Stored);
  const std::size_t stated_stride = model.bufferViews[elements.view].byteStride;
  const std::size_t stride = stated_stride == 0 ? size : stated_stride;
  if (stride < size) {
    refuse("accessor {}: its elements are wider than their stride", elements.accessor);
  }
  if (elements.offset > bytes.size() || size > bytes.size() - elements.offset ||
      elements.count - 1 > (bytes.size() - elements.offset - size) / stride) {
    refuse("accessor {} reaches past the end of buffer view {}", elements.accessor, elements.view);
  }
  views.reserve(elements.count, elements.width * sizeof(Number));
  std::vector<Number> numbers(elements.count * elements.width);
  for (std::size_t element = 0; element < elements.count; ++element) {
    const char* from = bytes.data() + elements.offset + element * stride;
    for (std::size_t part = 0; part < elements.width; ++part) {
      Stored stored{};
      std::memcpy(&stored, from + part * sizeof stored, sizeof stored);
      auto number = static_cast<Number>(+stored);
      if (std::is_integral_v<Stored> && elements.normalised) {
        number =
            std::max<Number>(number / static_cast<Number>(std::numeric_limits<Stored>::max()), -1);
      }
      numbers[element * elements.width + part] = number;
    }
  }
  return numbers;
}

template <class Number>
std::vector<Number> read(const Elements& elements, const tinygltf::Model& model, Views& views) {
  switch (elements.component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return read_as<std::int8_t, Number>(elements, model, views);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return read_as<std::uint8_t, Number>(elements, model, views);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return read_as<std::int16_t, Number>(elements, model, views);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return read_as<std::uint16_t, Number>(elements, model, views);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return read_as<std::uint32_t, Number>(elements, model, views);
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      return read_as<float, Number>(elements, model, views);
    default:
      refuse("accessor {} has the unknown component type {}", elements.accessor,
             elements.component_type);
  }
}

void overlay_sparse(std::vector<float>& numbers, const Elements& dense,
                    const tinygltf::Model& model, Views& views) {
  const auto& sparse = model.accessors[dense.accessor].sparse;
  if (sparse.count < 1) refuse("accessor {} has no sparse values", dense.accessor);
  const auto count = static_cast<std::size_t>(sparse.count);
  const auto indices = read<double>({dense.accessor, sparse.indices.bufferView,
                                     static_cast<std::size_t>(sparse.indices.byteOffset), count, 1,
                                     sparse.indices.componentType, false},
                                    model, views);
  const auto values = read<float>(
      {dense.accessor, sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset),
       count, dense.width, dense.component_type, dense.normalised},
      model, views);
  for (std::size_t i = 0; i < count; ++i) {
    const bool is_inside = indices[i] >= 0 && indices[i] < static_cast<double>(dense.count);
    if (!is_inside) {
      refuse("accessor {} has a sparse index outside its {} elements", dense.accessor, dense.count);
    }
    std::copy_n(&values[i * dense.width], dense.width,
                &numbers[static_cast<std::size_t>(indices[i]) * dense.width]);
  }
}

}  // namespace

std::vector<float> read_accessor(const tinygltf::Model& model, Views& views, int index,
                                 std::size_t width) {
  const tinygltf::Accessor& accessor = item(model.accessors, index, "accessor");
  if (std::cmp_not_equal(tinygltf::GetNumComponentsInType(accessor.type), width) ||
      accessor.type == TINYGLTF_TYPE_MAT2) {
    refuse("accessor {} has the wrong type: its use needs {} numbers an element", index, width);
  }
  if (accessor.count == 0) refuse("accessor {} is empty", index);
  const Elements dense{index, accessor.bufferView,    accessor.byteOffset, accessor.count,
                       width, accessor.componentType, accessor.normalized};
  std::vector<float> numbers;
  if (accessor.bufferView == -1) {
    views.reserve(accessor.count, width * sizeof(float));
    numbers.resize(accessor.count * width);
  } else {
    numbers = read<float>(dense, model, views);
  }
  if (accessor.sparse.isSparse) overlay_sparse(numbers, dense, model, views);
  return numbers;
}

}  // namespace segue::gltf
