// For each segment in turn: which earlier ones does it cross? All methods end in the same exact predicate, and
// must give the same pairs.
#include <cardo/random.hpp>

#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>
#include <geos_c.h>

#include "geometry/segment_index.hpp"
#include "host/stopwatch.hpp"
#include "segments.hpp"
#include "suite.hpp"

namespace cardo::bench {
namespace {

using lattice::Span;

/// A checksum of the crossing pairs, whatever their order and however often each is found.
class Answers {
 public:
  explicit Answers(const Spans& spans) : spans_(&spans), last_crosser_(spans.size()) {}

  /// Times `query(id)` for each segment.
  template <class Query>
  void find(Query&& query) {
    const Stopwatch watch;
    for (id_ = 0; id_ < spans_->size(); ++id_) {
      span_ = (*spans_)[id_];
      query(id_);
    }
    seconds_ = watch.seconds();
  }
  void test(const Span& other, std::uint32_t other_id) {
    if (other_id >= id_ || !lattice::cross_properly(span_, other) || last_crosser_[other_id] == id_) return;
    last_crosser_[other_id] = id_;
    sum_ += scramble((std::uint64_t{id_} << 32U) | other_id);
  }
  void test(std::uint32_t other_id) { test((*spans_)[other_id], other_id); }

  std::uint64_t sum() const { return sum_; }
  double seconds() const { return seconds_; }

 private:
  const Spans* spans_;
  std::vector<std::uint32_t> last_crosser_;
  std::uint32_t id_ = 0;
  Span span_;
  std::uint64_t sum_ = 0;
  double seconds_ = 0;
};

void by_brute_force(const Spans& spans, Answers& answers) {
  answers.find([&](std::uint32_t id) {
    const auto box = lattice::Extent::of(spans[id]);
    for (std::uint32_t other = 0; other < id; ++other) {
      if (box.touches(lattice::Extent::of(spans[other]))) answers.test(other);
    }
  });
}

void by_rtree(const Spans& spans, Answers& answers) {
  namespace geometry = boost::geometry;
  using Corner = geometry::model::point<double, 2, geometry::cs::cartesian>;
  using Item = std::pair<geometry::model::box<Corner>, std::uint32_t>;
  geometry::index::rtree<Item, geometry::index::quadratic<16>> tree;
  answers.find([&](std::uint32_t id) {
    const Box box = lattice::metres(spans[id]).box();
    const Item item{{{box.min.x, box.min.y}, {box.max.x, box.max.y}}, id};
    tree.query(geometry::index::intersects(item.first),
               boost::make_function_output_iterator([&](const Item& other) { answers.test(other.second); }));
    tree.insert(item);
  });
}

/// An STRtree takes no insertions once it is packed, so it holds all the segments from the start.
void by_geos_queries(const Spans& spans, Answers& answers) {
  const std::unique_ptr<GEOSContextHandle_HS, decltype(&GEOS_finish_r)> context(GEOS_init_r(), GEOS_finish_r);
  GEOSContextHandle_t geos = context.get();
  GEOSSTRtree* tree = GEOSSTRtree_create_r(geos, 10);  // the capacity that GEOS advises
  std::vector<GEOSGeometry*> lines(spans.size());
  std::vector<std::uint32_t> ids(spans.size());
  for (std::uint32_t id = 0; id < spans.size(); ++id) {
    const Segment s = lattice::metres(spans[id]);
    const std::array coordinates{s.a.x, s.a.y, s.b.x, s.b.y};
    ids[id] = id;
    lines[id] =
        GEOSGeom_createLineString_r(geos, GEOSCoordSeq_copyFromBuffer_r(geos, coordinates.data(), 2, 0, 0));
    GEOSSTRtree_insert_r(geos, tree, lines[id], &ids[id]);
  }
  const auto query = [&](std::uint32_t id) {
    const auto test = [](void* other, void* to) {
      static_cast<Answers*>(to)->test(*static_cast<std::uint32_t*>(other));
    };
    GEOSSTRtree_query_r(geos, tree, lines[id], test, &answers);
  };
  query(0);  // which packs the tree
  answers.find(query);
  GEOSSTRtree_destroy_r(geos, tree);
  for (GEOSGeometry* line : lines) GEOSGeom_destroy_r(geos, line);
}

template <bool queries_only>
void by_cardo(const Spans& spans, Answers& answers) {
  Box bounds;
  for (const Span& s : spans) bounds.add(lattice::metres(s).box());
  SegmentIndex index(bounds);
  for (std::uint32_t id = 0; queries_only && id < spans.size(); ++id) index.insert({spans[id], id});
  answers.find([&](std::uint32_t id) {
    index.for_each_near(spans[id], 0,
                        [&](const SegmentIndex::Entry& other) { answers.test(other.span, other.id); });
    if (!queries_only) index.insert({spans[id], id});
  });
}

void add_workload(const Suite& suite, const std::string& name, const Sizes& sizes,
                  const std::function<Spans(std::size_t)>& workload) {
  const auto first_sums = std::make_shared<std::map<std::int64_t, std::uint64_t>>();
  const auto add = [&](const char* method_name, const Sizes& its_sizes,
                       void (*method)(const Spans&, Answers&)) {
    suite.add(name + '/' + method_name, its_sizes, [=](std::int64_t size) {
      return [=, spans = workload(size)] {
        Answers answers(spans);
        method(spans, answers);
        if (answers.sum() == 0) throw std::runtime_error("it found no crossings");
        if (answers.sum() != first_sums->try_emplace(size, answers.sum()).first->second)
          throw std::runtime_error("it found other crossings than the first method did");
        return Turn{answers.seconds(), static_cast<double>(spans.size())};
      };
    });
  };
  add("brute_force", name == "even" ? to_hundred_thousand : Sizes{sizes.front()}, by_brute_force);
  add("boost_rtree", sizes, by_rtree);
  add("cardo", sizes, by_cardo<false>);
  add("geos_queries", sizes, by_geos_queries);
  add("cardo_queries", sizes, by_cardo<true>);
}

}  // namespace

void add_intersections(const Suite& suite) {
  const Sizes sizes{10'000, million};
  add_workload(suite, "even", to_million, even_streets);
  add_workload(suite, "core", sizes, core_and_highways);
  add_workload(suite, "degenerate", sizes, degenerate_grid);
  if (suite.real_city.empty()) return;
  add_workload(suite, "real", sizes,
               [file = suite.real_city](std::size_t count) { return real_streets(file, count); });
}

}  // namespace cardo::bench
