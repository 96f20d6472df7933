#include "store/formats/tables/table_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <set>

#include "store/control/parallel.h"
#include "store/control/spelling.h"
#include "store/formats/tables/delimited.h"
#include "store/formats/tables/folded_name.h"
#include "store/formats/tables/geojson.h"
#include "store/rdf/term_checks.h"

namespace ternion::store {
namespace {

constexpr size_t look_ahead_bytes = size_t{16} << 20;

/// Columns that are not converted are only asked which decimal mark the table has.
constexpr size_t rows_of_a_glance = 1000;

bool is_totals_row(const Records& rows, size_t row) {
  static const std::set<std::string> labels = {"grandtotal", "sum", "total", "totals"};
  return labels.contains(folded_name(rows.cell(row, 0)));
}

bool suggests_dates(const std::string& column) {
  static constexpr std::string_view words[] = {"birth", "born", "created", "date", "day", "time"};
  const std::string name = folded_name(column);
  return std::ranges::any_of(
      words, [&](std::string_view word) { return name.find(word) != std::string::npos; });
}

}  // namespace

TableReader::TableReader(Input& input, TableFormat format, const TableOptions& options,
                         const ReadOptions& reading, Job& job)
    : name_(input.name()),
      options_(options),
      reading_(reading),
      job_(job),
      table_(format == TableFormat::geojson
                 ? open_geojson(input, job, *reading.memory)
                 : open_delimited(input, format, options, job, *reading.memory)) {
  if (columns().size() > most_table_columns) {
    throw Error(Fault::limit,
                fmt::format("{} has more columns than the limit of {}", name_, most_table_columns));
  }
  name_columns();
}

void TableReader::name_columns() {
  std::map<std::string, size_t> uses;
  for (size_t column = 0; column < columns().size(); ++column) {
    std::string& name = table_.columns[column];
    if (name.empty()) name = fmt::format("column{}", column + 1);
    for (size_t count = 0; (count = ++uses[name]) > 1;) name += fmt::format("_{}", count);
    folded_columns_.emplace(folded_name(name), column);
  }
}

std::optional<size_t> TableReader::column_like(std::string_view name) const {
  const std::string folded = folded_name(name);
  if (folded.empty() || folded_columns_.count(folded) != 1) return std::nullopt;
  return folded_columns_.find(folded)->second;
}

size_t TableReader::column_named(const std::string& name, std::string_view option) const {
  const auto exact = std::ranges::find(columns(), name);
  if (exact != columns().end()) return exact - columns().begin();
  if (const std::optional<size_t> column = column_like(name)) return *column;
  const size_t number = counting_number(name);
  if (number > 0 && number <= columns().size()) return number - 1;
  throw Error(
      Fault::invalid,
      fmt::format("{}: {} names the column \"{}\", but the columns are {:.500}{}", name_, option,
                  name, boost::join(columns(), ", "), did_you_mean(name, columns())));
}

void TableReader::use(std::vector<ColumnUse> uses) {
  if (!columns().empty()) {
    for (const std::string& name : split_names(options_.serial_dates)) {
      uses[column_named(name, "--serial-dates")] = ColumnUse::serial_date;
    }
    for (const std::string& name : split_names(options_.text)) {
      uses[column_named(name, "--text")] = ColumnUse::text;
    }
  }
  const std::vector<ColumnSurvey> surveys = look_ahead(uses);
  SpellingEvidence evidence;
  for (const ColumnSurvey& survey : surveys) {
    if (survey.kind() != CellKind::text) evidence.add(survey.evidence());
  }
  TableOptions with_points = options_;
  with_points.decimal = "point";
  for (size_t column = 0; column < uses.size(); ++column) {
    const ColumnSurvey& survey = surveys[column];
    readers_.emplace_back(uses[column], survey, evidence, table_.separator,
                          table_.json_numbers.contains(column) ? with_points : options_);
    const bool wants_dates = uses[column] == ColumnUse::date || (uses[column] == ColumnUse::guess &&
                                                                 suggests_dates(columns()[column]));
    if (wants_dates && survey.may_be_serial_dates()) {
      job_.notice(
          fmt::format("{}: the numbers in the column \"{}\" may be a spreadsheet's dates; "
                      "--serial-dates converts them",
                      name_, columns()[column]));
    }
    if (uses[column] != ColumnUse::guess) continue;
    if (survey.has_short_dates()) {
      job_.notice(fmt::format("{}: the dates of the column \"{}\" have no century, and stay text",
                              name_, columns()[column]));
    } else if (survey.kind() == CellKind::date && survey.may_be_ranges()) {
      job_.notice(
          fmt::format("{}: what follows the times in the column \"{}\" is taken as their zone, not "
                      "as the end of a range; --text keeps a column as text",
                      name_, columns()[column]));
    } else if (survey.kind() == CellKind::number && survey.evidence().decimal_comma &&
               table_.separator == ',' && options_.decimal.empty()) {
      job_.notice(
          fmt::format("{}: the commas in the column \"{}\" are taken as decimal; --text "
                      "keeps a column as text",
                      name_, columns()[column]));
    }
  }
}

std::vector<ColumnSurvey> TableReader::look_ahead(const std::vector<ColumnUse>& uses) {
  for (size_t bytes = 0; bytes < look_ahead_bytes && !ended_;) {
    ahead_.push_back(*read());
    bytes += ahead_.back().bytes() + ahead_.back().bad.size() * sizeof(BadRow);
  }
  std::vector<ColumnSurvey> surveys(uses.size());
  parallel_each(uses.size(), [&](size_t column) {
    if (uses[column] == ColumnUse::text) return;
    size_t left = uses[column] == ColumnUse::none ? rows_of_a_glance : SIZE_MAX;
    for (const Records& rows : ahead_) {
      job_.check();
      for (size_t row = 0; row < rows.size() && left > 0; ++row, --left) {
        surveys[column].add(rows.cell(row, column));
      }
    }
  });
  return surveys;
}

std::optional<Records> TableReader::read() {
  if (ended_) return std::nullopt;
  Records rows;
  ended_ = !table_.read(rows);
  rows.reject_wider_than(columns().size());
  note_odd_rows(rows);
  return rows;
}

void TableReader::note_odd_rows(const Records& rows) {
  for (size_t row = 0; row < rows.size(); ++row) {
    if (rows.width(row) < columns().size() && short_rows_.count++ == 0) {
      short_rows_.line = rows.line(row);
    }
  }
  if (rows.unsure_comment > 0 && unsure_comment_ == 0) unsure_comment_ = rows.unsure_comment;
  if (rows.size() == 0) return;
  const size_t last = rows.size() - 1;
  totals_line_ = is_totals_row(rows, last) ? rows.line(last) : 0;
}

std::optional<Records> TableReader::next() {
  std::optional<Records> rows = ahead_.empty() ? read() : std::move(ahead_.front());
  if (!ahead_.empty()) ahead_.pop_front();
  if (rows) rows_read_ += rows->size();
  return rows;
}

CellValue TableReader::value(const Records& rows, size_t row, size_t column,
                             std::string& scratch) const {
  const CellValue value = readers_[column].read(rows.cell(row, column), scratch);
  if (value.fit < CellValue::Fit::open_number) return value;
  throw Error(
      Fault::invalid,
      fmt::format("{} in the column \"{}\" {}; --text keeps a column as text",
                  quoted_start(value.text), columns()[column],
                  value.fit == CellValue::Fit::open_number
                      ? "leaves the decimal mark open: say --decimal point or --decimal comma"
                      : "leaves open whether days or months come first: say --dates dmy or "
                        "--dates mdy"),
      {.source = name_, .line = rows.line(row), .column = 0});
}

void TableReader::remark(const Records& rows, size_t row, size_t column, std::string_view outcome) {
  const std::scoped_lock lock(mutex_);
  Oddity& oddity = misfits_[{column, outcome}];
  if (oddity.count++ > 0 && oddity.line < rows.line(row)) return;
  oddity.line = rows.line(row);
  oddity.text = quoted_start(rows.cell(row, column));
}

void TableReader::report(Records& rows) const {
  std::ranges::stable_sort(rows.bad, {}, &BadRow::line);
  for (const BadRow& bad : rows.bad) {
    const Location location = {.source = name_, .line = bad.line, .column = 0};
    if (!reading_.reject) throw Error(Fault::syntax, bad.cause, location);
    reading_.reject(Error(Fault::syntax, bad.cause, location), bad.source);
  }
}

void TableReader::finish() const {
  const auto others = [](const Oddity& oddity) {
    return oddity.count > 1 ? fmt::format(" ({} in all)", oddity.count) : "";
  };
  if (rows_read_ == 0) job_.notice(name_ + " has no rows");
  if (short_rows_.count > 0) {
    notice(short_rows_.line, fmt::format("a row has fewer than {} cells, and the rest count as "
                                         "empty{}",
                                         columns().size(), others(short_rows_)));
  }
  if (unsure_comment_ > 0) {
    notice(
        unsure_comment_,
        "lines that start with # are skipped as comments; put an id that starts with # in quotes");
  }
  if (totals_line_ > 0) notice(totals_line_, "this looks like totals, and is read as any row is");
  for (const auto& [key, oddity] : misfits_) {
    notice(oddity.line, fmt::format("{} in the column \"{}\" is no {}, and {}{}", oddity.text,
                                    columns()[key.first], readers_[key.first].expected(),
                                    key.second, others(oddity)));
  }
}

void TableReader::notice(uint64_t line, std::string_view text) const {
  job_.notice(fmt::format("{}:{}: {}", name_, line, text));
}

}  // namespace ternion::store
