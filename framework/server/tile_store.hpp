// A tile map whose file is its one true state: an edit counts once the file holds it, and whatever else changes
// the file, such as an editor or a run, changes the map.
#pragma once

#include <chrono>
#include <condition_variable>
#include <filesystem>
#include <memory>
#include <mutex>

#include "renderers/tiles/format/tile_map.hpp"
#include "server/guarded_file.hpp"

namespace cardo::server {

/// Safe on any thread.
class TileStore {
 public:
  /// Twice the largest map, as other tools indent it.
  static constexpr std::uintmax_t most_file_bytes = 100'000'000;

  struct State {
    std::shared_ptr<const tiles::TileMap> map;  ///< The last that could be read.
    std::string problem{};                      ///< Why the file cannot be read now, if so.

    friend bool operator==(const State&, const State&) = default;
  };

  /// Throws InputError if the file is no map of a known format, or another server has it.
  explicit TileStore(const std::filesystem::path& file);

  State state();
  /// Waits a while for a state other than `known`.
  State state_after(const State& known, std::chrono::milliseconds patience);

  /// Makes all the edits or none, and gives the tiles before and after as JSON. Throws Refusal or InputError.
  std::string edit(std::string_view edits);

 private:
  void refresh();

  std::string label_;
  GuardedFile file_;
  std::mutex mutex_;
  std::condition_variable changed_;
  GuardedFile::Stamp stamp_;
  State state_;
};

}  // namespace cardo::server
