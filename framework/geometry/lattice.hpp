// Exact predicates on whole millimetres.
//
// Coordinates stay within 2^30 (1,073 km) either way of 0, so differences fit 32 bits and a cross product
// fits 64. Only the comparison of squared distances needs 128.
#pragma once

#include <cardo/segment.hpp>

#include <cstdint>

namespace cardo::lattice {

inline constexpr double per_metre = 1000;

struct Point {
  std::int32_t x = 0;
  std::int32_t y = 0;

  friend constexpr bool operator==(Point, Point) = default;
};

struct Span {
  Point a;
  Point b;

  constexpr bool ends_at(Point p) const { return a == p || b == p; }
};

/// A box, borders included.
struct Extent {
  std::int32_t west, south, east, north;

  static constexpr Extent of(const Span& s, std::int32_t margin = 0) {
    return {std::min(s.a.x, s.b.x) - margin, std::min(s.a.y, s.b.y) - margin, std::max(s.a.x, s.b.x) + margin,
            std::max(s.a.y, s.b.y) + margin};
  }
  constexpr bool touches(const Extent& other) const {
    // One test of four sign bits: four branches would be unpredictable.
    return ((east - other.west) | (other.east - west) | (north - other.south) | (other.north - south)) >= 0;
  }
};

constexpr std::int32_t millimetres(double metres) {
  return static_cast<std::int32_t>(metres * per_metre + (metres < 0 ? -0.5 : 0.5));
}
constexpr Point nearest(Vec2 p) { return {millimetres(p.x), millimetres(p.y)}; }
constexpr Vec2 metres(Point p) { return {p.x / per_metre, p.y / per_metre}; }
constexpr Segment metres(const Span& s) { return {metres(s.a), metres(s.b)}; }
/// From `from` to `to`, in millimetres, with no rounding.
constexpr Vec2 offset(Point from, Point to) {
  return {static_cast<double>(to.x - from.x), static_cast<double>(to.y - from.y)};
}

/// Twice the area of the triangle; positive if `p` is on the left of the line from `a` to `b`.
constexpr std::int64_t turn(Point a, Point b, Point p) {
  return std::int64_t{b.x - a.x} * (p.y - a.y) - std::int64_t{b.y - a.y} * (p.x - a.x);
}

/// The dot product of the offsets from `a` to `b` and from `a` to `p`.
constexpr std::int64_t advance(Point a, Point b, Point p) {
  return std::int64_t{b.x - a.x} * (p.x - a.x) + std::int64_t{b.y - a.y} * (p.y - a.y);
}

constexpr std::int64_t squared_distance(Point a, Point b) { return advance(a, b, b); }

constexpr bool opposite(std::int64_t a, std::int64_t b) { return (a < 0 && b > 0) || (a > 0 && b < 0); }

/// Whether the two cross at a point that is an end of neither.
constexpr bool cross_properly(const Span& s, const Span& t) {
  return opposite(turn(s.a, s.b, t.a), turn(s.a, s.b, t.b)) &&
         opposite(turn(t.a, t.b, s.a), turn(t.a, t.b, s.b));
}

/// Whether `p` is nearer to `s` than `radius` millimetres.
constexpr bool nearer_than(Point p, const Span& s, std::int64_t radius) {
  const std::int64_t along = advance(s.a, s.b, p);
  const std::int64_t size = squared_distance(s.a, s.b);
  if (along <= 0) return squared_distance(s.a, p) < radius * radius;
  if (along >= size) return squared_distance(s.b, p) < radius * radius;
  __extension__ using Wide = __int128;
  const std::int64_t side = turn(s.a, s.b, p);
  return Wide{side} * side < Wide{size} * radius * radius;
}

}  // namespace cardo::lattice
