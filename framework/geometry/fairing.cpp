#include <cardo/fairing.hpp>

namespace cardo {

void fair(std::span<Vec2> line, int sweeps, const std::function<bool(const Segment&)>& allowed) {
  constexpr double settled = 0.01;  // m
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (std::size_t i = 2; i + 1 < line.size(); ++i) {
      // Where the squares of the second differences sum to least, if the line runs straight on at its end.
      const Vec2 beyond = i + 2 < line.size() ? line[i + 2] : (2 * line[i + 1]) - line[i];
      const Vec2 ideal = (4 * (line[i - 1] + line[i + 1]) - line[i - 2] - beyond) / 6;
      if (distance(line[i], ideal) < settled) continue;
      for (const double share : {1.0, 0.3}) {
        const Vec2 moved = mix(line[i], ideal, share);
        if (!allowed({line[i - 1], moved}) || !allowed({moved, line[i + 1]})) continue;
        line[i] = moved;
        break;
      }
    }
  }
}

}  // namespace cardo
