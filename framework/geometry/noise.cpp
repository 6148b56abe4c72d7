#include <cardo/noise.hpp>

#include <array>

namespace cardo {
namespace {

/// Eight directions, none along the grid, whose lines would otherwise show.
constexpr std::array<Vec2, 8> gradients{{{0.924, 0.383},
                                         {0.383, 0.924},
                                         {-0.383, 0.924},
                                         {-0.924, 0.383},
                                         {-0.924, -0.383},
                                         {-0.383, -0.924},
                                         {0.383, -0.924},
                                         {0.924, -0.383}}};

constexpr double fade(double t) { return t * t * t * (t * (t * 6 - 15) + 10); }

/// The oldest x86-64 has no instruction for `floor`.
constexpr std::int64_t rounded_down(double x) {
  const auto whole = static_cast<std::int64_t>(x);
  return whole - (static_cast<double>(whole) > x ? 1 : 0);
}

double octave(std::uint64_t seed, Vec2 p) {
  const std::int64_t west = rounded_down(p.x);
  const std::int64_t south = rounded_down(p.y);
  const Vec2 within = p - Vec2{static_cast<double>(west), static_cast<double>(south)};
  const auto column = static_cast<std::uint64_t>(west);
  const auto row = static_cast<std::uint64_t>(south);
  const auto slope = [&](unsigned east, unsigned north) {
    const std::uint64_t hash = scramble(seed + (column + east) * 0x9e3779b97f4a7c15U + ((row + north) << 32U));
    return dot(gradients[hash >> 61U], within - Vec2{1.0 * east, 1.0 * north});
  };
  const double across = fade(within.x);
  return std::numbers::sqrt2 *
         mix(mix(slope(0, 0), slope(1, 0), across), mix(slope(0, 1), slope(1, 1), across), fade(within.y));
}

}  // namespace

// Gradient noise is 0 at its grid points. The offset keeps the middle of the map from being one.
Noise::Noise(Random stream, double wavelength, int octaves)
    : seed_(stream.bits()),
      offset_(stream.point_in({{0, 0}, {1, 1}})),
      frequency_(1 / wavelength),
      octaves_(octaves) {}

double Noise::operator()(Vec2 p) const {
  constexpr Vec2 turn_and_double{1.6, 1.2};
  Vec2 at = p * frequency_ + offset_;
  double sum = 0;
  double total_strength = 0;
  double strength = 1;
  for (int i = 0; i < octaves_; ++i) {
    sum += strength * octave(seed_ + i, at);
    total_strength += strength;
    strength /= 2;
    at = rotated(at, turn_and_double);
  }
  return sum / total_strength;
}

}  // namespace cardo
