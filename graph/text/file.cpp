#include <segue/graph/file.hpp>

#include <algorithm>
#include <cerrno>
#include <fstream>

#include <fmt/core.h>
#include <rapidjson/encodedstream.h>
#include <rapidjson/stringbuffer.h>

#include "text/position.hpp"

namespace segue {

Result<std::string> read_file(const std::filesystem::path& path, std::size_t limit) {
  const auto unreadable = [&](const std::error_code& error) {
    return failure(path_text(path), "unreadable-file", "cannot read the file: " + error.message());
  };
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return unreadable(error);
  if (size > limit) {
    return failure(path_text(path), "limit",
                   fmt::format("the file is larger than the limit of {} MiB", limit >> 20));
  }
  std::string bytes(size, '\0');
  std::ifstream stream{path, std::ios::binary};
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
    return unreadable({errno, std::generic_category()});
  }
  return bytes;
}

std::filesystem::path path_beside(const std::filesystem::path& from, std::string_view name) {
  std::u8string portable(name.begin(), name.end());
  std::ranges::replace(portable, u8'\\', u8'/');
  return (from.parent_path() / portable).lexically_normal();
}

Result<std::string> decode_text(std::string_view bytes, const std::string& file) {
  using Transcoder = rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>;
  rapidjson::MemoryStream memory{bytes.data(), bytes.size()};
  rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> input{memory};
  rapidjson::StringBuffer output;
  bool valid = true;
  while (valid && input.Peek() != 0) valid = Transcoder::Transcode(input, output);
  std::string text{output.GetString(), output.GetSize()};
  if (valid && memory.Tell() == bytes.size()) return text;
  return failure(file, "encoding",
                 valid ? "a NUL character; this is not a text file"
                       : "this character is not valid Unicode; save the file as UTF-8",
                 PositionCounter{text}.at(text.size()));
}

}  // namespace segue
