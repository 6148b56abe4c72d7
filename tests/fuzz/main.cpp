// libFuzzer's entry point. CARDO_FUZZ_TARGET names the target.
#include <cstdint>
#include <cstdlib>

#include "fuzz/targets/targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const name = std::getenv("CARDO_FUZZ_TARGET");
  cardo::fuzz::require(name != nullptr, "CARDO_FUZZ_TARGET is not set");
  cardo::fuzz::targets.at(name)({reinterpret_cast<const char*>(data), size});
  return 0;
}
