#include "store/formats/write/xml_name.h"

#include <expat.h>
#include <fmt/core.h>
#include <unicode/utf8.h>

#include <array>
#include <atomic>
#include <memory>

namespace ternion::store {
namespace {

enum class NameRole : uint8_t { unknown, none, continues, starts };

bool is_well_formed(const std::string& xml) {
  const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(
      XML_ParserCreate("UTF-8"), XML_ParserFree);
  if (!parser) throw std::bad_alloc();
  return XML_Parse(parser.get(), xml.data(), static_cast<int>(xml.size()), XML_TRUE) ==
         XML_STATUS_OK;
}

/// The edition's letters are those of Unicode 2.0, less exceptions. Expat has the table, but
/// shows it only by what it accepts.
NameRole ask_expat(std::string_view character) {
  if (character == ":" || !is_well_formed(fmt::format("<a{}a/>", character))) return NameRole::none;
  return is_well_formed(fmt::format("<{}/>", character)) ? NameRole::starts : NameRole::continues;
}

NameRole name_role(UChar32 code, std::string_view character) {
  static std::array<std::atomic<NameRole>, 0x10000> roles;
  if (static_cast<size_t>(code) >= roles.size()) return NameRole::none;
  if (roles[code] == NameRole::unknown) roles[code] = ask_expat(character);
  return roles[code];
}

}  // namespace

size_t start_of_xml_name(std::string_view text) {
  const char* bytes = text.data();
  size_t start = text.size();
  for (auto at = static_cast<int32_t>(text.size()); at > 0;) {
    const int32_t end = at;
    UChar32 code = 0;
    U8_PREV(bytes, 0, at, code);
    const NameRole role = name_role(code, text.substr(at, end - at));
    if (role == NameRole::none) break;
    if (role == NameRole::starts) start = at;
  }
  return start;
}

}  // namespace ternion::store
