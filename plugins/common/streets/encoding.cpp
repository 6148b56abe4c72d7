#include "common/streets/encoding.hpp"

#include <fmt/core.h>
#include <iconv.h>

#include <memory>

namespace cardo::streets {
namespace {

std::string converted(std::string text, const std::string& from, const std::string& to, const DataFile& file) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return text;
  iconv_t opened = iconv_open(to.c_str(), from.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw InputError(fmt::format("{}: encoding \"{}\" is not known; expected one such as CP1252 or ISO-8859-2",
                                 file.path.string(), file.encoding));
  }
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  std::string result(4 * text.size(), '\0');
  char* in = text.data();
  char* out = result.data();
  std::size_t unread = text.size();
  std::size_t room = result.size();
  iconv(opened, &in, &unread, &out, &room);
  iconv(opened, nullptr, nullptr, &out, &room);  // some encodings hold a letter back, for an accent to follow
  result.resize(result.size() - room);
  if (unread == 0) return result;
  throw InputError(fmt::format(
      "{} has text that is not {}: \"{}\" is followed by the byte {:#x}; name its encoding with `encoding: "
      "CP1252` or the like beside the path, or with --encoding",
      file.path.string(), from == "UTF-8" ? to : from,
      from == "UTF-8" ? text.substr(0, in - text.data()) : result, static_cast<unsigned char>(*in)));
}

std::string encoding_of(const DataFile& file) { return file.encoding.empty() ? "UTF-8" : file.encoding; }

}  // namespace

std::string decoded(std::string_view text, const DataFile& file) {
  return converted(std::string(text), encoding_of(file), "UTF-8", file);
}

std::string encoded(std::string_view text, const DataFile& file) {
  return converted(std::string(text), "UTF-8", encoding_of(file), file);
}

}  // namespace cardo::streets
