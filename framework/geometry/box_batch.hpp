// Sixteen small boxes in one cache line, which are tested all at once.
#pragma once

#include <cstdint>

#include "geometry/lanes.hpp"

namespace cardo {

/// Borders included. Its coordinates stay under 127.
struct SmallBox {
  std::int8_t west, south, east, north;

  friend bool operator==(const SmallBox&, const SmallBox&) = default;
};

class BoxBatch {
 public:
  static constexpr unsigned size = 16;
  /// It touches nothing.
  static constexpr SmallBox vacant{INT8_MAX, 0, 0, 0};

  SmallBox at(unsigned i) const { return {west_[i], south_[i], east_[i], north_[i]}; }
  void set(unsigned i, const SmallBox& box) {
    west_[i] = box.west;
    south_[i] = box.south;
    east_[i] = box.east;
    north_[i] = box.north;
  }

  /// A bit for each that touches `box`.
  unsigned touching(const SmallBox& box) const {
    const lanes::Bytes apart =
        (west_ > box.east) | (east_ < box.west) | (south_ > box.north) | (north_ < box.south);
    return lanes::bits(~apart);
  }

 private:
  lanes::Bytes west_ = lanes::Bytes{} + vacant.west;
  lanes::Bytes south_{};
  lanes::Bytes east_{};
  lanes::Bytes north_{};
};

}  // namespace cardo
