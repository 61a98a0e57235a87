#include <algorithm>
#include <memory>

#include <librsvg/rsvg.h>

#include <segue/draw/draw.hpp>

namespace segue::draw {
namespace {

template <class T, class Release>
auto owned(T* pointer, Release release) {
  return std::unique_ptr<T, Release>{pointer, release};
}

cairo_status_t append(void* png, const unsigned char* bytes, unsigned count) {
  static_cast<std::string*>(png)->append(bytes, bytes + count);
  return CAIRO_STATUS_SUCCESS;
}

Result<std::string> rasterise(const std::string& svg) {
  const auto refusal = [] { return failure({}, "png", "librsvg could not paint the drawing"); };
  const auto* bytes = reinterpret_cast<const guint8*>(svg.data());
  const auto handle = owned(rsvg_handle_new_from_data(bytes, svg.size(), nullptr), g_object_unref);
  if (!handle) return refusal();

  constexpr double sharpest = 2;
  constexpr double longest_side = 8000;
  RsvgRectangle view{};
  rsvg_handle_get_intrinsic_size_in_pixels(handle.get(), &view.width, &view.height);
  const double scale = std::min(sharpest, longest_side / std::max(view.width, view.height));
  view = {0, 0, view.width * scale, view.height * scale};
  const auto image =
      owned(cairo_image_surface_create(CAIRO_FORMAT_RGB24, static_cast<int>(view.width),
                                       static_cast<int>(view.height)),
            cairo_surface_destroy);
  const auto painter = owned(cairo_create(image.get()), cairo_destroy);
  std::string png;
  if (rsvg_handle_render_document(handle.get(), painter.get(), &view, nullptr) == 0 ||
      cairo_surface_write_to_png_stream(image.get(), append, &png) != CAIRO_STATUS_SUCCESS) {
    return refusal();
  }
  return png;
}

}  // namespace

Result<std::string> to_png(const Graph& graph, const Options& options) {
  return to_svg(graph, options).and_then(rasterise);
}

}  // namespace segue::draw
