// The IRIs that the code refers to by name.
#pragma once

#include <string_view>

namespace ternion {

/// What relative IRIs resolve against where no file gives a base.
inline constexpr std::string_view default_base = "http://ternion.invalid/";

namespace rdf {
inline constexpr std::string_view prefix = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
inline constexpr std::string_view type = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type";
inline constexpr std::string_view first = "http://www.w3.org/1999/02/22-rdf-syntax-ns#first";
inline constexpr std::string_view rest = "http://www.w3.org/1999/02/22-rdf-syntax-ns#rest";
inline constexpr std::string_view nil = "http://www.w3.org/1999/02/22-rdf-syntax-ns#nil";
inline constexpr std::string_view reifies = "http://www.w3.org/1999/02/22-rdf-syntax-ns#reifies";
inline constexpr std::string_view lang_string =
    "http://www.w3.org/1999/02/22-rdf-syntax-ns#langString";
inline constexpr std::string_view dir_lang_string =
    "http://www.w3.org/1999/02/22-rdf-syntax-ns#dirLangString";
inline constexpr std::string_view xml_literal =
    "http://www.w3.org/1999/02/22-rdf-syntax-ns#XMLLiteral";
inline constexpr std::string_view json = "http://www.w3.org/1999/02/22-rdf-syntax-ns#JSON";
}  // namespace rdf

namespace xsd {
inline constexpr std::string_view prefix = "http://www.w3.org/2001/XMLSchema#";
inline constexpr std::string_view string = "http://www.w3.org/2001/XMLSchema#string";
inline constexpr std::string_view boolean = "http://www.w3.org/2001/XMLSchema#boolean";
inline constexpr std::string_view integer = "http://www.w3.org/2001/XMLSchema#integer";
inline constexpr std::string_view decimal = "http://www.w3.org/2001/XMLSchema#decimal";
inline constexpr std::string_view float32 = "http://www.w3.org/2001/XMLSchema#float";
inline constexpr std::string_view float64 = "http://www.w3.org/2001/XMLSchema#double";
inline constexpr std::string_view int32 = "http://www.w3.org/2001/XMLSchema#int";
inline constexpr std::string_view int64 = "http://www.w3.org/2001/XMLSchema#long";
inline constexpr std::string_view date = "http://www.w3.org/2001/XMLSchema#date";
inline constexpr std::string_view time = "http://www.w3.org/2001/XMLSchema#time";
inline constexpr std::string_view date_time = "http://www.w3.org/2001/XMLSchema#dateTime";
inline constexpr std::string_view duration = "http://www.w3.org/2001/XMLSchema#duration";
inline constexpr std::string_view day_time_duration =
    "http://www.w3.org/2001/XMLSchema#dayTimeDuration";
inline constexpr std::string_view year_month_duration =
    "http://www.w3.org/2001/XMLSchema#yearMonthDuration";
inline constexpr std::string_view g_year = "http://www.w3.org/2001/XMLSchema#gYear";
}  // namespace xsd

namespace geo {
inline constexpr std::string_view wkt_literal = "http://www.opengis.net/ont/geosparql#wktLiteral";
inline constexpr std::string_view as_wkt = "http://www.opengis.net/ont/geosparql#asWKT";
}  // namespace geo

/// The graph algorithms.
namespace csi {
inline constexpr std::string_view prefix = "csi:";
}  // namespace csi

}  // namespace ternion
