// Vectors of 16 bytes, which every x86-64 and ARM64 processor has. GCC and Clang give them the usual operators;
// a comparison sets all bits of each lane where it holds.
#pragma once

#include <array>
#include <cstdint>

namespace cardo::lanes {

using Bytes = std::int8_t __attribute__((vector_size(16)));
using Ints = std::int32_t __attribute__((vector_size(16)));
using Floats = float __attribute__((vector_size(16)));

inline Floats floats(Ints values) { return __builtin_convertvector(values, Floats); }
inline Floats min(Floats a, Floats b) { return a < b ? a : b; }
inline Floats max(Floats a, Floats b) { return a > b ? a : b; }

/// The columns of four rows.
inline std::array<Ints, 4> transposed(Ints a, Ints b, Ints c, Ints d) {
  const auto low = [](Ints x, Ints y) { return __builtin_shufflevector(x, y, 0, 4, 1, 5); };
  const auto high = [](Ints x, Ints y) { return __builtin_shufflevector(x, y, 2, 6, 3, 7); };
  return {low(low(a, c), low(b, d)), high(low(a, c), low(b, d)), low(high(a, c), high(b, d)),
          high(high(a, c), high(b, d))};
}

/// One bit for each lane of a comparison, the first lane lowest.
inline unsigned bits(Bytes holds) {
#ifdef __SSE2__
  using Chars = char __attribute__((vector_size(16)));
  return __builtin_ia32_pmovmskb128(reinterpret_cast<Chars>(holds));
#else
  // The product moves the top bit of each of eight bytes into the highest byte.
  using Words = std::uint64_t __attribute__((vector_size(16)));
  const Words tops = reinterpret_cast<Words>(holds) & 0x8080808080808080U;
  constexpr std::uint64_t gather = 0x0002040810204081U;
  return static_cast<unsigned>((tops[0] * gather >> 56U) | (tops[1] * gather >> 56U << 8U));
#endif
}

inline unsigned bits(Ints holds) {
#ifdef __SSE2__
  return __builtin_ia32_movmskps(reinterpret_cast<Floats>(holds));
#else
  const Ints places = holds & Ints{1, 2, 4, 8};
  return static_cast<unsigned>(places[0] | places[1] | places[2] | places[3]);
#endif
}

}  // namespace cardo::lanes
