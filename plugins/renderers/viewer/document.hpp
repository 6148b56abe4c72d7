// A city as the JSON that web/decode.ts reads.
#pragma once

#include <cardo/city.hpp>
#include <cardo/context.hpp>
#include <cardo/report.hpp>

namespace cardo::viewer {

/// Holds no `<`, so it can stand in a script element whatever the city's texts are.
std::string document(const City& city, const Report& report, Context& context);

}  // namespace cardo::viewer
