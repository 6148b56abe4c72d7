// The one source that knows where the tree is, so that a compiler cache can share the others between trees.
#include "support/files.hpp"

namespace cardo::test {

fs::path in_source(const fs::path& name) { return SOURCE_DIR / name; }

}  // namespace cardo::test
