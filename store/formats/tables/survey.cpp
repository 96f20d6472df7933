#include "store/formats/tables/survey.h"

#include <algorithm>

#include "store/formats/tables/dates.h"
#include "store/formats/tables/numerals.h"
#include "store/rdf/vocabulary.h"
#include "store/text/ascii.h"

namespace ternion::store {

void SpellingEvidence::add(const SpellingEvidence& other) {
  decimal_point |= other.decimal_point;
  decimal_comma |= other.decimal_comma;
  group_points |= other.group_points;
  group_commas |= other.group_commas;
  day_first |= other.day_first;
  month_first |= other.month_first;
}

void ColumnSurvey::add(std::string_view cell) {
  if (cell.empty() || marks_no_value(cell)) return;
  ++cells_;
  if (add_number(cell) || add_date(cell)) return;
  if (!read_boolean(cell).empty()) ++booleans_;
  if (is_short_date(cell)) ++short_dates_;
}

bool ColumnSurvey::add_number(std::string_view cell) {
  std::optional<Numeral> numeral = read_numeral(cell, '.', scratch_);
  const bool point = numeral.has_value();
  if (!point) numeral = read_numeral(cell, ',', scratch_);
  if (!numeral) return false;
  ++numbers_;
  if (numeral->doubtful) ++doubtful_numbers_;
  if (is_likely_serial_date(scratch_)) ++serial_dates_;
  padded_ |= numeral->padded;
  exponents_ |= numeral->has_exponent && !numeral->doubtful;
  constexpr size_t shortest_telephone_number = 10;
  telephones_ |=
      numeral->doubtful && cell.starts_with('+') && scratch_.size() >= shortest_telephone_number;
  negatives_ |= scratch_.starts_with('-');
  if (numeral->two_ways) {
    (numeral->has_fraction ? two_way_points_ : two_way_commas_) = true;
    return true;
  }
  fractions_ |= numeral->has_fraction;
  nonzero_fractions_ |= numeral->has_fraction && scratch_[scratch_.find_last_not_of('0')] != '.';
  (point ? evidence_.decimal_point : evidence_.decimal_comma) |= numeral->has_fraction;
  (point ? evidence_.group_commas : evidence_.group_points) |= numeral->has_groups;
  return true;
}

bool ColumnSurvey::add_date(std::string_view cell) {
  const bool day_first = read_date(cell, true, scratch_).has_value();
  const bool month_first = read_date(cell, false, scratch_).has_value();
  if (!day_first && !month_first) return false;
  ++dates_;
  if (may_end_in_range(cell)) ++ranges_;
  SpellingEvidence& evidence = is_pointed_date(cell) ? pointed_dates_ : evidence_;
  evidence.day_first |= !month_first;
  evidence.month_first |= !day_first;
  return true;
}

CellKind ColumnSurvey::kind() const {
  const bool has_codes = padded_ || (telephones_ && !negatives_);
  if (2 * numbers_ > cells_ && numbers_ > doubtful_numbers_ && !has_codes) return CellKind::number;
  if (2 * dates_ > cells_) return CellKind::date;
  return 2 * booleans_ > cells_ ? CellKind::boolean : CellKind::text;
}

std::string_view ColumnSurvey::number_type(bool point_is_decimal, bool comma_is_decimal) const {
  if (exponents_) return xsd::float64;
  const bool fractions =
      fractions_ || (two_way_points_ && point_is_decimal) || (two_way_commas_ && comma_is_decimal);
  return fractions ? xsd::decimal : xsd::integer;
}

std::string_view read_boolean(std::string_view cell) {
  if (equals_ignoring_case(cell, "true")) return "true";
  return equals_ignoring_case(cell, "false") ? "false" : "";
}

bool marks_no_value(std::string_view cell) {
  static constexpr std::string_view marks[] = {"NA",  "N/A",     "NaN",     "NULL",  "None",
                                               "-",   "?",       "#N/A",    "#NUM!", "#REF!",
                                               "NaT", "#DIV/0!", "#VALUE!", "#NAME?"};
  return std::ranges::any_of(
      marks, [&](std::string_view mark) { return equals_ignoring_case(cell, mark); });
}

bool is_value(std::string_view cell) {
  std::string out;
  return read_numeral(cell, '.', out) || read_numeral(cell, ',', out) ||
         read_date(cell, true, out) || read_date(cell, false, out);
}

}  // namespace ternion::store
