// What a file says of one line, as text, whatever the format.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cardo::streets {

/// In lower case with no spaces, hyphens or underscores, so that start_node is startNode.
std::string fold_key(std::string_view key);
/// In lower case with one underscore between words, so that "A Road" is a_road. A number gets its shortest
/// form.
std::string fold_word(std::string_view word);

/// Whether `list`, which has a space between its words, holds this one.
bool lists(std::string_view list, std::string_view word);

struct Tag {
  std::string key;  ///< Folded.
  std::string value;
};

class Tags {
 public:
  /// An empty value is not kept.
  void add(std::string key, std::string_view value);
  /// The first value, or empty.
  std::string_view operator[](std::string_view key) const;

  auto begin() const { return tags_.begin(); }
  auto end() const { return tags_.end(); }

 private:
  std::vector<Tag> tags_;
};

}  // namespace cardo::streets
