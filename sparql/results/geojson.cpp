// Solutions as features (RFC 7946). A feature's geometry is the first WKT of its row, or else the
// point of its longitude and latitude columns. The other columns are its properties.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sparql/geometry/wkt.h"
#include "sparql/results/numbers.h"
#include "sparql/results/writers.h"
#include "store/control/error.h"
#include "store/rdf/term_text.h"
#include "store/rdf/vocabulary.h"
#include "store/text/ascii.h"
#include "store/xsd/value.h"

namespace ternion::sparql {
namespace {

template <class Iterator, class Append>
void append_array(std::string& out, Iterator begin, Iterator end, Append append) {
  out += '[';
  for (Iterator at = begin; at != end; ++at) {
    if (at != begin) out += ',';
    append(out, *at);
  }
  out += ']';
}

void append_position(std::string& out, Position position) {
  append_number(out += '[', position.longitude);
  append_number(out += ',', position.latitude);
  out += ']';
}

void append_line(std::string& out, const LineString& line) {
  append_array(out, line.begin(), line.end(), append_position);
}

/// GeoJSON winds rings the other way than a Polygon does.
void append_polygon(std::string& out, const Polygon& polygon) {
  append_array(out += '[', polygon.outer.rbegin(), polygon.outer.rend(), append_position);
  for (const Ring& hole : polygon.holes) {
    append_array(out += ',', hole.rbegin(), hole.rend(), append_position);
  }
  out += ']';
}

/// Appends nothing for no parts, and otherwise a geometry and a comma.
template <class Parts, class Append>
void append_parts(std::string& out, std::string_view type, const Parts& parts, Append append) {
  if (parts.empty()) return;
  out.append(R"({"type":")").append(parts.size() > 1 ? "Multi" : "").append(type);
  out += R"(","coordinates":)";
  if (parts.size() > 1) {
    append_array(out, parts.begin(), parts.end(), append);
  } else {
    append(out, parts[0]);
  }
  out += "},";
}

void append_geometry(std::string& out, const Geometry& geometry) {
  const int kinds = !geometry.points.empty() + !geometry.lines.empty() + !geometry.polygons.empty();
  if (kinds == 0) out += "null,";
  if (kinds > 1) out += R"({"type":"GeometryCollection","geometries":[)";
  append_parts(out, "Point", geometry.points, append_position);
  append_parts(out, "LineString", geometry.lines, append_line);
  append_parts(out, "Polygon", geometry.polygons, append_polygon);
  out.pop_back();
  if (kinds > 1) out += "]}";
}

/// Through a double, a long integer would become another.
void append_own_digits(std::string& out, const xsd::Number& number) {
  if (number.is_exact()) {
    number.append_to(out);
  } else if (number.type() == xsd::Type::float32) {
    out += fmt::format("{}", static_cast<float>(number.to_double()));
  } else {
    append_number(out, number.to_double());
  }
}

void append_property(std::string& out, TermView term) {
  const bool is_numeric = xsd::is_numeric(xsd::type_of(term.datatype()));
  const xsd::Value value =
      is_numeric ? xsd::parse_value(term.value(), term.datatype()) : xsd::Value();
  const auto* number = std::get_if<xsd::Number>(&value);
  if (!term) {
    out += "null";
  } else if (number && std::isfinite(number->to_double())) {
    append_own_digits(out, *number);
  } else if (const auto truth = as_boolean(term)) {
    out += *truth ? "true" : "false";
  } else if (term.is_blank() || term.is_triple()) {
    append_quoted(out, to_string(term));
  } else {
    append_quoted(out, term.value());
  }
}

class FeatureWriter {
 public:
  explicit FeatureWriter(const std::vector<std::string>& variables)
      : variables_(variables),
        wkt_(column_named({"wkt", "geometry", "geom"})),
        longitude_(column_named({"longitude", "lon", "long", "lng"})),
        latitude_(column_named({"latitude", "lat"})) {
    if (longitude_ == no_column || latitude_ == no_column) longitude_ = latitude_ = no_column;
  }

  void operator()(const Rows& rows, std::string& out) const {
    if (rows.first == 0) require_places(rows);
    Geometry geometry;
    for (size_t row = 0; row < rows.count; ++row) {
      out += rows.first + row == 0 ? "\n" : ",\n";
      append_feature(out, rows[row], geometry);
    }
  }

 private:
  static constexpr size_t no_column = SIZE_MAX;

  size_t column_named(std::initializer_list<const char*> names) const {
    for (const char* name : names) {
      for (size_t column = 0; column < variables_.size(); ++column) {
        if (equals_ignoring_case(variables_[column], name)) return column;
      }
    }
    return no_column;
  }

  /// A column that is unbound so far may yet hold WKT.
  void require_places(const Rows& rows) const {
    if (wkt_ != no_column || longitude_ != no_column) return;
    std::vector<bool> bound(rows.width);
    for (size_t i = 0; i < rows.cells.size(); ++i) {
      if (rows.cells[i].datatype() == geo::wkt_literal) return;
      if (rows.cells[i]) bound[i % rows.width] = true;
    }
    if (std::ranges::count(bound, false) > 0) return;
    throw Error(Fault::invalid,
                "geojson needs a column of geo:wktLiteral, or ?longitude and ?latitude");
  }

  size_t wkt_column_of(std::span<const TermView> row) const {
    for (size_t column = 0; column < row.size(); ++column) {
      if (row[column].datatype() == geo::wkt_literal) return column;
    }
    return wkt_ != no_column && row[wkt_].is_literal() ? wkt_ : no_column;
  }

  [[noreturn]] void refuse(std::span<const TermView> row, size_t column,
                           std::string_view wanted) const {
    throw Error(Fault::invalid, fmt::format("?{} is {:.200}, which is not {}", variables_[column],
                                            to_string(row[column]), wanted));
  }

  /// Columns that came from a table often hold their numbers as strings.
  double degrees_in(std::span<const TermView> row, size_t column) const {
    const TermView term = row[column];
    const auto degrees = term.mark() == TermMark::string
                             ? finite_number_of(Term::typed(term.value(), xsd::float64))
                             : finite_number_of(term);
    if (!degrees) refuse(row, column, "a number");
    return *degrees;
  }

  void append_feature(std::string& out, std::span<const TermView> row, Geometry& geometry) const {
    out += R"({"type":"Feature","geometry":)";
    const size_t wkt = wkt_column_of(row);
    const bool is_point =
        wkt == no_column && longitude_ != no_column && row[longitude_] && row[latitude_];
    if (wkt != no_column) {
      if (!read_wkt(row[wkt], geometry) || !geometry.system.empty())
        refuse(row, wkt, "WKT in WGS 84");
      append_geometry(out, geometry);
    } else if (is_point) {
      out += R"({"type":"Point","coordinates":)";
      append_position(out, {degrees_in(row, longitude_), degrees_in(row, latitude_)});
      out += '}';
    } else {
      out += "null";
    }

    out += R"(,"properties":{)";
    for (size_t column = 0; column < row.size(); ++column) {
      const bool is_coordinate = wkt == no_column && (column == longitude_ || column == latitude_);
      if (column == wkt || (is_coordinate && (is_point || !row[column]))) continue;
      if (out.back() != '{') out += ',';
      append_quoted(out, variables_[column]);
      append_property(out += ':', row[column]);
    }
    out += "}}";
  }

  const std::vector<std::string>& variables_;
  size_t wkt_;
  size_t longitude_;
  size_t latitude_;
};

}  // namespace

void write_geojson(Result& result, const OutputSink& sink) {
  if (result.kind() != ResultKind::solutions) {
    throw Error(Fault::invalid, "geojson holds only the result of a SELECT");
  }
  result.write(
      {R"({"type":"FeatureCollection","features":[)", FeatureWriter(result.variables()), "\n]}\n"},
      sink);
}

}  // namespace ternion::sparql
