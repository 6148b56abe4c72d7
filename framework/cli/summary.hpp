// What `cardo run` prints at the end.
#pragma once

#include "host/save.hpp"

namespace cardo::cli {

std::string summary(const Config& config, const Result& result, const Saved& saved,
                    const std::filesystem::path& folder);

}  // namespace cardo::cli
