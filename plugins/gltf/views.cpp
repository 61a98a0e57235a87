#include "views.hpp"

#include <algorithm>
#include <charconv>

#include <meshoptimizer.h>

#include "importing/budget.hpp"
#include "item.hpp"

namespace segue::gltf {
namespace {

constexpr std::size_t least_allowance = (std::size_t{256} << 20) / importing::allowance_divisor;
constexpr std::size_t allowance_per_byte = 64;

std::string percent_decoded(std::string_view uri) {
  std::string text;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned char code = 0;
    const char* digits = uri.data() + i + 1;
    const bool escape = uri[i] == '%' && i + 2 < uri.size() &&
                        std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
    text += escape ? static_cast<char>(code) : uri[i];
    if (escape) i += 2;
  }
  return text;
}

/// A count, size or index of a compressed stream; 0 if it is left out.
std::size_t number(const tinygltf::Value& stream, const char* name) {
  if (!stream.Has(name)) return 0;
  const tinygltf::Value& value = stream.Get(name);
  if (!value.IsInt() || value.Get<int>() < 0) refuse("a meshopt stream has a bad \"{}\"", name);
  return value.Get<int>();
}

void unfilter(const std::string& filter, std::string& data, std::size_t count, std::size_t stride) {
  if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterOct(data.data(), count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(data.data(), count, stride);
  } else if (filter == "EXPONENTIAL") {
    meshopt_decodeFilterExp(data.data(), count, stride);
  } else if (!filter.empty() && filter != "NONE") {
    refuse("the meshopt filter \"{}\" is not supported with a stride of {}", filter, stride);
  }
}

}  // namespace

Views::Views(const Document& document, const ImportRequest& request)
    : document_{document}, request_{request}, bytes_read_{request.bytes.size()} {}

void Views::reserve(std::size_t count, std::size_t bytes_each) {
  const std::size_t allowance = least_allowance + allowance_per_byte * bytes_read_;
  if (count > (allowance - bytes_reserved_) / bytes_each) {
    importing::refuse_as("limit",
                         fmt::format("the file's {} bytes describe more than {} MiB of animation",
                                     bytes_read_, allowance >> 20));
  }
  bytes_reserved_ += count * bytes_each;
}

std::string Views::read_buffer(const BufferSource& source) {
  if (source.uri.starts_with("data:")) {
    std::vector<unsigned char> data;
    std::string type;
    if (!tinygltf::DecodeDataURI(&data, type, source.uri, 0, false)) {
      refuse("a buffer's data URI is not base64 of the type application/octet-stream");
    }
    return {data.begin(), data.end()};
  }
  const auto path = path_beside(request_.path, percent_decoded(source.uri));
  std::string file = importing::or_refuse(request_.read(path, max_asset_bytes));
  bytes_read_ += file.size();
  return file;
}

std::string_view Views::slice(int buffer, std::size_t offset, std::size_t length) {
  const BufferSource& source = item(document_.buffers, buffer, "buffer");
  std::string_view data = buffer == 0 ? document_.binary_chunk : std::string_view{};
  if (!source.uri.empty()) {
    const auto [entry, is_new] = buffers_.try_emplace(source.uri);
    if (is_new) entry->second = read_buffer(source);
    data = entry->second;
  }
  if (data.size() < source.length) {
    refuse("buffer {} is cut short: it has {} of its {} bytes", buffer, data.size(), source.length);
  }
  if (offset > source.length || length > source.length - offset) {
    refuse("a buffer view reaches past the end of buffer {}", buffer);
  }
  return data.substr(offset, length);
}

std::string Views::decompress(const tinygltf::Value& stream, int view) {
  if (!stream.IsObject()) refuse("buffer view {} has a bad meshopt extension", view);
  const std::string_view packed = slice(static_cast<int>(number(stream, "buffer")),
                                        number(stream, "byteOffset"), number(stream, "byteLength"));
  const std::size_t count = number(stream, "count");
  const std::size_t stride = number(stream, "byteStride");
  const auto& mode = stream.Get("mode").Get<std::string>();
  const bool attributes = mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0;
  const bool indices = mode == "INDICES" && (stride == 2 || stride == 4);
  if (!attributes && !indices) {
    refuse("buffer view {}: the meshopt mode \"{}\" with a stride of {} cannot hold animation",
           view, mode, stride);
  }
  reserve(count, stride);
  std::string data(count * stride, '\0');
  const auto* input = reinterpret_cast<const unsigned char*>(packed.data());
  const int status =
      attributes ? meshopt_decodeVertexBuffer(data.data(), count, stride, input, packed.size())
                 : meshopt_decodeIndexSequence(data.data(), count, stride, input, packed.size());
  // A stream's first byte is a mark of its mode, and a version.
  if (status == -1 && !packed.empty() && input[0] >> 4 == (attributes ? 0xA : 0xD)) {
    refuse("buffer view {} is a meshopt stream of version {}, too new for libmeshoptimizer 0.{}",
           view, input[0] & 0xF, MESHOPTIMIZER_VERSION / 10);
  }
  if (status != 0) refuse("the meshopt stream of buffer view {} is damaged", view);
  unfilter(stream.Get("filter").Get<std::string>(), data, count, stride);
  return data;
}

std::string_view Views::bytes(int view) {
  const tinygltf::BufferView& source = item(document_.model.bufferViews, view, "buffer view");
  for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
    const auto stream = source.extensions.find(name);
    if (stream == source.extensions.end()) continue;
    const auto [entry, is_new] = decompressed_.try_emplace(view);
    if (is_new) entry->second = decompress(stream->second, view);
    return entry->second;
  }
  return slice(source.buffer, source.byteOffset, source.byteLength);
}

}  // namespace segue::gltf
