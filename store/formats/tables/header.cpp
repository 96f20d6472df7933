#include "store/formats/tables/header.h"

#include <algorithm>
#include <map>
#include <set>

#include "store/formats/tables/folded_name.h"
#include "store/formats/tables/survey.h"
#include "store/formats/tables/table_options.h"

namespace ternion::store {
namespace {

constexpr size_t most_title_rows = 30;
constexpr size_t most_compared_rows = 100;

template <class Predicate>
size_t count_cells(const Records& rows, size_t row, Predicate counts) {
  size_t count = 0;
  for (size_t column = 0; column < rows.width(row); ++column) {
    if (counts(rows.cell(row, column))) ++count;
  }
  return count;
}

size_t filled_cells(const Records& rows, size_t row) {
  return count_cells(rows, row, [](std::string_view cell) { return !cell.empty(); });
}

/// How far the rows at the end of the sample reach, which are the least likely to be titles.
size_t usual_reach(const Records& rows) {
  std::vector<size_t> reaches;
  for (size_t row = rows.size() / 2; row < rows.size(); ++row) reaches.push_back(rows.reach(row));
  std::ranges::sort(reaches);
  return reaches[(reaches.size() - 1) / 2];
}

bool is_all_names(const Records& rows, size_t row, size_t reach) {
  return filled_cells(rows, row) >= reach && !looks_like_data(rows, row);
}

bool follows_gap(const Records& rows, size_t row) {
  return rows.line(row) > rows.last_line(row - 1) + 1;
}

/// Whether the rows between `first` and `row` have their numbers and dates just where the row after
/// that has. One such row, or two columns, could be notes.
bool runs_past(const Records& rows, size_t first, size_t row) {
  if (row < first + 3 || row + 1 >= rows.size() || rows.width(first) < 3) return false;
  for (size_t above = first + 1; above < row; ++above) {
    for (size_t column = 0; column < rows.width(first); ++column) {
      if (is_value(rows.cell(above, column)) != is_value(rows.cell(row + 1, column))) return false;
    }
  }
  return true;
}

bool is_header_above(const Records& rows, size_t row) {
  const bool is_last = row + 1 == rows.size();
  return rows.reach(row - 1) > 1 && !looks_like_data(rows, row - 1) &&
         (is_last || looks_like_data(rows, row));
}

}  // namespace

size_t first_table_row(const Records& rows) {
  if (rows.size() == 0) return 0;
  const size_t reach = usual_reach(rows);
  const size_t end = std::min(rows.size(), most_title_rows);
  size_t first = 0;
  while (first < end && rows.reach(first) < reach) ++first;
  if (first == end) return 0;
  // Names right above wider rows are a header, and those rows are bad.
  if (first > 0 && !follows_gap(rows, first) && is_header_above(rows, first)) return first - 1;

  // The first name alone may be missing, as over the index that pandas and R write.
  const size_t unnamed = rows.reach(first) - filled_cells(rows, first);
  const bool has_holes = unnamed > (rows.cell(first, 0).empty() ? 1 : 0);
  if (has_holes && first + 2 < rows.size() && is_all_names(rows, first + 1, reach) &&
      (2 * unnamed >= rows.reach(first) || looks_like_data(rows, first + 2))) {
    return first + 1;
  }

  // Notes that are as wide as the table end at an empty line.
  for (size_t row = first + 1; row < end; ++row) {
    if (!follows_gap(rows, row)) continue;
    const bool are_notes = rows.cell(first, 0).ends_with(':') ||
                           (looks_like_header(rows, row, {}) && !runs_past(rows, first, row));
    return are_notes && is_all_names(rows, row, reach) && row + 1 < rows.size() ? row : first;
  }
  return first;
}

bool looks_like_data(const Records& rows, size_t row) {
  const size_t values = count_cells(rows, row, is_value);
  const size_t years = count_cells(rows, row, [](std::string_view cell) {
    return counting_number(cell) >= 1800 && counting_number(cell) <= 2200;
  });
  return values > 0 && (years < values || years < 2 || is_value(rows.cell(row, 0)));
}

bool looks_like_header(const Records& rows, size_t row, const std::vector<std::string>& names) {
  static const std::set<std::string> ends = {"destination", "dst", "from",   "origin",
                                             "source",      "src", "target", "to"};
  if (count_cells(rows, row, is_value) > 0) return false;
  const auto is_end = [](std::string_view cell) { return ends.contains(folded_name(cell)); };
  if (count_cells(rows, row, is_end) >= 2) return true;

  size_t repeated = 0;
  const size_t end = std::min(rows.size(), row + most_compared_rows);
  for (size_t column = 0; column < rows.width(row); ++column) {
    const std::string_view name = rows.cell(row, column);
    if (name.empty() || marks_no_value(name)) continue;
    if (column < names.size() && folded_name(name) == folded_name(names[column])) ++repeated;
    size_t values = 0;
    size_t below = row + 1;
    for (; below < end; ++below) {
      const std::string_view cell = rows.cell(below, column);
      if (!cell.empty() && !is_value(cell)) break;
      if (!cell.empty()) ++values;
    }
    if (below == end && values > 0) return true;
  }
  return repeated > 0 && repeated == names.size();
}

std::pair<size_t, size_t> usual_width(const Records& rows) {
  std::map<size_t, size_t> counts;
  for (size_t row = 0; row < rows.size(); ++row) ++counts[rows.width(row)];
  std::pair<size_t, size_t> usual = {0, 0};
  for (const auto& [width, count] : counts) {
    if (count >= usual.second) usual = {width, count};
  }
  return usual;
}

}  // namespace ternion::store
