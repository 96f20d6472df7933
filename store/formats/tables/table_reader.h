// The one place that reads a table, whatever becomes of its rows.
#pragma once

#include <deque>
#include <map>
#include <mutex>

#include "store/formats/reading/read_options.h"
#include "store/formats/tables/column_reader.h"
#include "store/formats/tables/open_table.h"
#include "store/formats/tables/table_format.h"

namespace ternion::store {

/// Call use(), then next() and report() for each stretch, then finish(). It must not outlive its
/// arguments.
class TableReader {
 public:
  /// Reads up to the header. Of `reading` it takes the memory, and where bad rows go.
  TableReader(Input& input, TableFormat format, const TableOptions& options,
              const ReadOptions& reading, Job& job);

  const std::string& name() const { return name_; }
  MemoryBudget& memory() const { return *reading_.memory; }

  /// Distinct and never empty: an unnamed third column is "column3", a second "a" is "a_2".
  const std::vector<std::string>& columns() const { return table_.columns; }

  /// Whether the last column holds the WKT of GeoJSON features.
  bool has_geometry() const { return table_.has_geometry; }

  /// By its exact name, else whatever its case and spaces, else by number. Throws if there is none.
  size_t column_named(const std::string& name, std::string_view option) const;

  /// The only column that has this name whatever its case and spaces.
  std::optional<size_t> column_like(std::string_view name) const;

  /// Looks ahead to learn how each column is spelt. --text and --serial-dates override the uses.
  void use(std::vector<ColumnUse> uses);

  /// None after the last row.
  std::optional<Records> next();

  /// Throws for a cell that can be read in two ways. Thread-safe, as is remark().
  CellValue value(const Records& rows, size_t row, size_t column, std::string& scratch) const;

  /// Counts a cell that is no value of its column's kind, for finish() to tell of.
  void remark(const Records& rows, size_t row, size_t column, std::string_view outcome);

  /// Hands on the bad rows, or throws for the first.
  void report(Records& rows) const;

  /// Gives notice of what was odd.
  void finish() const;

  uint64_t rows_read() const { return rows_read_; }

 private:
  struct Oddity {
    uint64_t count = 0;
    uint64_t line = 0;  ///< Of the first.
    std::string text;
  };

  void name_columns();
  std::optional<Records> read();
  void note_odd_rows(const Records& rows);
  std::vector<ColumnSurvey> look_ahead(const std::vector<ColumnUse>& uses);
  void notice(uint64_t line, std::string_view text) const;

  std::string name_;
  const TableOptions& options_;
  const ReadOptions& reading_;
  Job& job_;
  OpenTable table_;
  std::multimap<std::string, size_t> folded_columns_;
  bool ended_ = false;
  std::deque<Records> ahead_;
  std::vector<ColumnReader> readers_;
  uint64_t rows_read_ = 0;

  Oddity short_rows_;
  uint64_t totals_line_ = 0;
  uint64_t unsure_comment_ = 0;
  std::mutex mutex_;
  std::map<std::pair<size_t, std::string_view>, Oddity> misfits_;  ///< By column and outcome.
};

}  // namespace ternion::store
