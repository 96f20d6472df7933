// Which texts can be the names of XML elements.
#pragma once

#include <string_view>

namespace ternion::store {

/// Where the longest name without a colon starts that ends the text, or its size if none does.
/// Names keep to the fourth edition of XML 1.0, since many parsers refuse those of the fifth.
size_t start_of_xml_name(std::string_view text);

}  // namespace ternion::store
