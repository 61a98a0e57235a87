#include <segue/plugins/assimp.hpp>

#include <algorithm>
#include <cctype>

#include "formats.hpp"
#include "importing/refusal.hpp"
#include "isolation.hpp"

namespace segue {
namespace {

Result<RawAsset> read_apart(const ImportRequest& request) {
  const bool bvh = std::ranges::equal(path_text(request.path.extension()), std::string_view{".bvh"},
                                      {}, [](unsigned char c) { return std::tolower(c); });
  const std::size_t size = request.bytes.size();
  const assimp::Allowance allowance{.processor_seconds = 3 + static_cast<unsigned>(size >> 20),
                                    .bytes = (std::size_t{512} << 20) + 64 * size};
  return assimp::read_isolated(path_text(request.path), allowance, [&] {
    return bvh ? importing::entry_point<assimp::read_bvh>(request)
               : importing::entry_point<assimp::read_collada>(request);
  });
}

}  // namespace

Importer assimp_importer() { return {"Assimp", {".bvh", ".dae"}, read_apart}; }

}  // namespace segue
