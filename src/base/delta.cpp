#include "base/delta.h"

#include <zstd.h>
#include <algorithm>
#include <bit>
#include <memory>
#include <stdexcept>

namespace saccade {
namespace {

constexpr int kLargestWindow = 30;

std::size_t zstd_checked(std::size_t result) {
  if (ZSTD_isError(result) != 0) throw std::runtime_error(ZSTD_getErrorName(result));
  return result;
}

}  // namespace

std::string delta_of(std::string_view bytes, std::string_view base) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  const int window =
      std::clamp(static_cast<int>(std::bit_width(bytes.size() + base.size())), 10, kLargestWindow);
  for (const auto& [name, value] : {std::pair(ZSTD_c_compressionLevel, 1),
                                    {ZSTD_c_enableLongDistanceMatching, 1},
                                    {ZSTD_c_windowLog, window},
                                    {ZSTD_c_checksumFlag, 1}})
    zstd_checked(ZSTD_CCtx_setParameter(context.get(), name, value));
  zstd_checked(ZSTD_CCtx_refPrefix(context.get(), base.data(), base.size()));
  std::string delta(ZSTD_compressBound(bytes.size()), '\0');
  delta.resize(
      zstd_checked(ZSTD_compress2(context.get(), delta.data(), delta.size(), bytes.data(), bytes.size())));
  return delta;
}

std::string with_delta(std::string_view base, std::string_view delta) {
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  zstd_checked(ZSTD_DCtx_refPrefix(context.get(), base.data(), base.size()));
  const std::size_t size = ZSTD_getFrameContentSize(delta.data(), delta.size());
  std::string bytes(std::min(size, base.size() + (std::size_t{1} << 28U)),
                    '\0');  // a damaged one may claim any
  zstd_checked(ZSTD_decompressDCtx(context.get(), bytes.data(), bytes.size(), delta.data(), delta.size()));
  return bytes;
}

}  // namespace saccade
