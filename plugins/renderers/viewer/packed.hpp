// Columns of numbers as text, in Google's "Encoded Polyline Algorithm Format": the difference from the number
// before, with its sign in the lowest bit, five bits to a letter.
#pragma once

#include <cardo/polygon.hpp>

#include <cmath>
#include <string>

namespace cardo::viewer {

/// Lengths are kept to the centimetre.
inline constexpr double per_metre = 100;

class Packed {
 public:
  void add(std::int64_t whole) { add(whole, last_); }
  void add_length(double metres) { add(centimetres(metres)); }
  /// The y of a point is a difference from the last y. A column holds only points, or none.
  void add_point(Vec2 p) {
    add_length(p.x);
    add(centimetres(p.y), last_y_);
  }

  std::string take() { return std::move(text_); }

 private:
  static std::int64_t centimetres(double metres) {
    constexpr double farthest = 1e7;  // m; the page reads 32 bits
    return std::isnan(metres) ? 0 : std::llround(std::clamp(metres, -farthest, farthest) * per_metre);
  }

  void add(std::int64_t whole, std::int64_t& last) {
    const std::int64_t step = whole - last;
    last = whole;
    auto bits = static_cast<std::uint64_t>(step < 0 ? (-2 * step) - 1 : 2 * step);
    for (; bits >= 32; bits /= 32) text_.push_back(static_cast<char>('?' + 32 + (bits % 32)));
    text_.push_back(static_cast<char>('?' + bits));
  }

  std::string text_;
  std::int64_t last_ = 0;
  std::int64_t last_y_ = 0;
};

}  // namespace cardo::viewer
