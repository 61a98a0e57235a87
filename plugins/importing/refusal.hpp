#pragma once

#include <exception>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include <segue/graph/assemble.hpp>
#include <segue/graph/importer.hpp>

namespace segue::importing {

/// Ends an import. `catch_refusal` turns it into a failed result, and fills in the file's name.
struct Refusal {
  Diagnostic diagnostic;
};

/// Refuses a damaged file.
template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
  throw Refusal{{{}, {}, "invalid-asset", fmt::format(format, std::forward<Args>(args)...)}};
}

/// Refuses a file that may be sound, with the code `limit` or `unsupported`.
[[noreturn]] inline void refuse_as(std::string code, std::string message) {
  throw Refusal{{{}, {}, std::move(code), std::move(message)}};
}

/// A warning that the file uses something that is left out, or played only roughly.
[[nodiscard]] inline Diagnostic unsupported(std::string message, Position at = {}) {
  return {{}, at, "unsupported", std::move(message), Severity::warning};
}

/// `seconds`, unless no clip may last that long.
inline double checked_duration(double seconds, std::string_view clip) {
  if (seconds <= max_clip_seconds) return seconds;
  refuse_as("limit", fmt::format("clip \"{}\" lasts {:g} seconds, and the limit is {}", clip,
                                 seconds, max_clip_seconds));
}

/// Gives a file's only clip the file's name as well, since exporters name every take alike.
inline void alias_only_clip(RawAsset& asset, const std::filesystem::path& path) {
  const std::string stem = path_text(path.stem());
  if (asset.clips.size() == 1 && asset.clips[0].name != stem) asset.clips[0].alias = stem;
}

/// What `read` returns, or the diagnostic for what it throws.
template <class Read>
auto catch_refusal(const std::string& file, Read read) -> Result<decltype(read())> {
  try {
    return read();
  } catch (Refusal& refusal) {
    if (refusal.diagnostic.file.empty()) refusal.diagnostic.file = file;
    return tl::make_unexpected(Diagnostics{std::move(refusal.diagnostic)});
  } catch (const std::exception& error) {
    return failure(file, "load-failed", error.what());
  }
}

/// The value, or else a refusal with the first of the problems.
template <class T>
[[nodiscard]] T or_refuse(Result<T> result) {
  if (!result) throw Refusal{std::move(result.error().front())};
  return std::move(*result);
}

/// An `Importer::read` made of a function that refuses by throwing.
template <RawAsset (*read)(const ImportRequest&)>
Result<RawAsset> entry_point(const ImportRequest& request) {
  const std::string file = path_text(request.path);
  return catch_refusal(file, [&] {
    RawAsset asset = read(request);
    for (Diagnostic& warning : asset.warnings) warning.file = file;
    return asset;
  });
}

}  // namespace segue::importing
