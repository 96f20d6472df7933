#include "store/formats/tables/column_reader.h"

#include "store/formats/tables/dates.h"
#include "store/formats/tables/numerals.h"
#include "store/rdf/vocabulary.h"

namespace ternion::store {
namespace {

CellValue misfit(std::string_view cell) {
  return {cell, {}, marks_no_value(cell) ? CellValue::Fit::no_value : CellValue::Fit::stray};
}

CellKind kind_for(ColumnUse use, CellKind found, bool has_decimal_commas) {
  switch (use) {
    case ColumnUse::guess: return found;
    case ColumnUse::number:
    case ColumnUse::integer: return CellKind::number;
    case ColumnUse::date:
    case ColumnUse::serial_date: return CellKind::date;
    case ColumnUse::boolean: return CellKind::boolean;
    case ColumnUse::string:
      return found == CellKind::number && has_decimal_commas ? found : CellKind::text;
    default: return CellKind::text;
  }
}

}  // namespace

ColumnReader::ColumnReader(ColumnUse use, const ColumnSurvey& survey, const SpellingEvidence& table,
                           char separator, const TableOptions& options)
    : use_(use),
      order_is_given_(!options.dates.empty()),
      serials_have_times_(survey.has_nonzero_fractions()) {
  if (options.decimal.empty()) {
    settle_marks(survey, table, separator);
  } else {
    given_mark_ = mark_for_point_ = mark_for_comma_ = options.decimal == "comma" ? ',' : '.';
  }
  const bool has_decimal_commas =
      given_mark_ != '\0' ? given_mark_ == ',' : table.decimal_comma && separator != ',';
  kind_ = kind_for(use, survey.kind(), has_decimal_commas);
  number_type_ = survey.number_type(mark_for_point_ != ',', mark_for_comma_ != '.');

  const SpellingEvidence& own = survey.evidence();
  const SpellingEvidence& dates = own.day_first || own.month_first ? own : table;
  if (order_is_given_) {
    day_first_ = options.dates == "dmy";
  } else if (dates.day_first != dates.month_first) {
    day_first_ = dates.day_first;
  }
  const SpellingEvidence& pointed = survey.pointed_dates();
  pointed_day_first_ =
      pointed.day_first != pointed.month_first ? pointed.day_first : options.dates != "mdy";
}

// The column's own cells count first. A mark stands for thousands only where some cell shows that
// it does, or where commas cannot well be decimal because they also separate the cells.
void ColumnReader::settle_marks(const ColumnSurvey& survey, const SpellingEvidence& table,
                                char separator) {
  const SpellingEvidence& own = survey.evidence();
  const bool decides =
      own.decimal_point || own.decimal_comma || own.group_points || own.group_commas;
  const SpellingEvidence& seen = decides ? own : table;
  const bool points = seen.decimal_point || seen.group_commas;
  const bool commas = seen.decimal_comma || seen.group_points;
  if (!commas) {
    mark_for_point_ = '.';
    if (seen.group_commas || (points && separator == ',')) mark_for_comma_ = '.';
    counts_on_points_ = survey.has_two_way_numbers();
  } else if (!points) {
    mark_for_comma_ = ',';
    if (seen.group_points) mark_for_point_ = ',';
  }
}

std::string_view ColumnReader::expected() const {
  if (kind_ == CellKind::number) return use_ == ColumnUse::integer ? "whole number" : "number";
  return kind_ == CellKind::date ? "date" : "boolean";
}

CellValue ColumnReader::read(std::string_view cell, std::string& scratch) const {
  if (cell.empty() || kind_ == CellKind::text) return {cell};
  if (kind_ == CellKind::number) return number_in(cell, scratch);
  if (use_ == ColumnUse::serial_date) return serial_date_in(cell, scratch);
  if (kind_ == CellKind::date) return date_in(cell, scratch);
  const std::string_view truth = read_boolean(cell);
  if (!truth.empty()) return {truth, xsd::boolean};
  return cell == "0" || cell == "1" ? CellValue{cell, xsd::boolean} : misfit(cell);
}

CellValue ColumnReader::number_in(std::string_view cell, std::string& scratch) const {
  std::optional<Numeral> numeral = read_numeral(cell, given_mark_ == ',' ? ',' : '.', scratch);
  if (given_mark_ == '\0' && (!numeral || numeral->two_ways)) {
    char mark = ',';
    if (numeral) mark = numeral->has_fraction ? mark_for_point_ : mark_for_comma_;
    if (mark == ',') numeral = read_numeral(cell, mark, scratch);
    if (numeral && (mark == '\0' || (mark == ',' && counts_on_points_))) {
      return {cell, {}, CellValue::Fit::open_number};
    }
  }
  if (!numeral || (numeral->padded && use_ == ColumnUse::guess)) return misfit(cell);
  if (use_ == ColumnUse::string && numeral->doubtful) return {cell};

  if (use_ == ColumnUse::number || use_ == ColumnUse::integer) {
    if (numeral->has_exponent) expand_exponent(scratch);
    if (use_ == ColumnUse::integer) drop_zero_fraction(scratch);
    const bool whole = scratch.find_first_of(".e") == std::string::npos;
    if (use_ == ColumnUse::integer && !whole) return misfit(cell);
    if (scratch.find('e') == std::string::npos) {
      return {scratch, whole ? xsd::integer : xsd::decimal};
    }
  }
  if (numeral->has_exponent) return {scratch, xsd::float64};
  return {scratch,
          numeral->has_fraction && number_type_ == xsd::integer ? xsd::decimal : number_type_};
}

CellValue ColumnReader::date_in(std::string_view cell, std::string& scratch) const {
  const bool is_pointed = is_pointed_date(cell);
  const bool day_first = is_pointed ? pointed_day_first_ : day_first_.value_or(true);
  const std::optional<std::string_view> type = read_date(cell, day_first, scratch);
  if (type && (is_pointed || day_first_)) return {scratch, *type};
  if (is_pointed) return misfit(cell);

  std::string swapped;
  const std::optional<std::string_view> other = read_date(cell, !day_first, swapped);
  if (!other || order_is_given_) return type ? CellValue{scratch, *type} : misfit(cell);
  if (day_first_ || (type && swapped != scratch)) return {cell, {}, CellValue::Fit::open_date};
  return {scratch = swapped, *other};
}

CellValue ColumnReader::serial_date_in(std::string_view cell, std::string& scratch) const {
  const CellValue number = number_in(cell, scratch);
  if (number.fit == CellValue::Fit::open_number) return number;
  if (number.fit != CellValue::Fit::good) return date_in(cell, scratch);
  const auto type = read_serial_date(number.text, serials_have_times_, scratch);
  return type ? CellValue{scratch, *type} : misfit(cell);
}

}  // namespace ternion::store
