// The choices that this Cardo was built with.
#pragma once

namespace cardo::build {

inline constexpr bool with_web = CARDO_WITH_WEB != 0;
/// A sanitizer reserves terabytes of addresses, so that no limit on them can be set.
inline constexpr bool sanitized = CARDO_SANITIZED != 0;

}  // namespace cardo::build
