#pragma once

#include <fmt/core.h>
#include <pugixml.hpp>

#include "common/formats/formats.hpp"

namespace cardo::formats {

/// The document, which may be gzipped. Throws an InputError unless its first element is `root`.
inline pugi::xml_document read_xml(const std::filesystem::path& file, std::string_view root,
                                   std::string_view format) {
  const std::string text = start_of(file, std::numeric_limits<std::size_t>::max());
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size());
  if (document.document_element().name() != root) {
    const std::string other = other_format(file, std::string_view(text).substr(0, file_start_size));
    throw InputError(file.string() + " " + (other.empty() ? fmt::format("holds no {}", format) : other));
  }
  if (!parsed) {
    const bool is_whole = text.find(fmt::format("</{}>", root)) != std::string::npos;
    throw InputError(fmt::format("{} is {}: {} at byte {}", file.string(),
                                 is_whole ? "not well-formed XML" : "truncated", parsed.description(),
                                 parsed.offset));
  }
  return document;
}

}  // namespace cardo::formats
