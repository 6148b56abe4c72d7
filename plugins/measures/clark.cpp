// Clark 1951, "Urban population densities": rho(r) = rho_0 exp(-b r), fitted by least squares on ln rho.
#include <cardo/measures.hpp>

#include <Eigen/Cholesky>
#include <Eigen/Core>

#include "measures/housing.hpp"
#include "measures/statistics.hpp"

namespace {

using namespace cardo;

constexpr double per_km = 1000;

/// The land (km2) between two radii, from points spread over the ring like the seeds of a sunflower.
double land_area(const Site& site, Vec2 centre, Interval ring) {
  constexpr int points = 1500;
  constexpr double golden_angle = 2 * pi / square(std::numbers::phi);
  int on_land = 0;
  for (int i = 0; i < points; ++i) {
    const double radius = std::sqrt(mix(square(ring.low), square(ring.high), (i + 0.5) / points));
    on_land += site.is_land(centre + direction(i * golden_angle) * radius) ? 1 : 0;
  }
  return pi * (square(ring.high) - square(ring.low)) * on_land / points / square(per_km);
}

struct Fit {
  double rho0 = undefined;
  double b = undefined;
  double r2 = undefined;
};

Fit fit(const Series& profile) {
  const Eigen::Index rings = std::ssize(profile.x);
  if (rings < 3) return {};  // any two lie on a line
  using Values = Eigen::Map<const Eigen::VectorXd>;
  Eigen::MatrixX2d terms(rings, 2);
  terms << Eigen::VectorXd::Ones(rings), -Values(profile.x.data(), rings);
  const Eigen::VectorXd logs = Values(profile.y.data(), rings).array().log();
  const Eigen::Matrix2d normal = terms.transpose().lazyProduct(terms);
  const Eigen::Vector2d best = normal.llt().solve(terms.transpose().lazyProduct(logs));
  const double spread = (logs.array() - logs.mean()).square().sum();
  const double residual = (logs - terms.lazyProduct(best)).squaredNorm();
  return {std::exp(best[0]), best[1], spread > 1e-12 ? 1 - (residual / spread) : undefined};
}

struct Clark final : Measure {
  using Measure::Measure;
  const double ring_width = param(
      "ring_width", automatic(std::round(map().longer_side() / 20), "a twentieth of the map's longer side"),
      between(10, 100'000).typical(100, 500), "Of the rings round the main centre (m).");
  const double fringe = param("fringe", 0.01, between(0, 0.5).typical(0, 0.05),
                              "The outermost rings are left out while they hold under this share of the "
                              "residents, since a few houses there would decide the fit.");
  const Housing housing = group<Housing>();

  Measurements measure(const City& city) const override {
    const Vec2 centre = city.density.centres.empty() ? Vec2{} : city.density.centres.front();
    std::vector<double> residents;
    for (const Building& building : city.buildings) {
      const auto ring = static_cast<std::size_t>(distance(centroid(building.footprint), centre) / ring_width);
      if (ring >= residents.size()) residents.resize(ring + 1);
      residents[ring] += housing.residents(city, building);
    }
    for (double spare = fringe * sum(residents); !residents.empty() && residents.back() < spare;
         residents.pop_back())
      spare -= residents.back();
    Series profile{"density_profile", "distance from the main centre (km)", "residents per km2 of land"};
    for (std::size_t i = 0; i < residents.size(); ++i) {
      const double inner = static_cast<double>(i) * ring_width;
      const double land = residents[i] > 0 ? land_area(city, centre, {inner, inner + ring_width}) : 0;
      if (land == 0) continue;
      profile.x.push_back((inner + (ring_width / 2)) / per_km);
      profile.y.push_back(residents[i] / land);
    }
    const Fit law = fit(profile);
    Measurements result;
    result.add("clark_rho0", law.rho0, "per km2");
    result.add("clark_b", law.b, "per km");
    result.add("clark_r2", law.r2);
    result.series = {profile};
    return result;
  }
};

}  // namespace

CARDO_PLUGIN(Clark, "clark", 1, "How well density falls exponentially from the main centre (Clark 1951).")
