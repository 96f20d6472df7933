// A stretch of a table, as cells of text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ternion::store {

inline constexpr size_t longest_row = size_t{64} << 20;
inline constexpr size_t most_table_columns = 16384;

struct BadRow {
  uint64_t line = 0;
  std::string cause;
  std::string source;
};

/// Cells are in Unicode's composed form and have no padding, and `\N` is empty. No row is empty.
class Records {
 public:
  size_t size() const { return rows_.size(); }
  size_t bytes() const;

  /// Depends on the cells alone, so a table is cut alike however it is saved.
  bool full() const;

  size_t width(size_t row) const { return rows_[row].width; }
  uint64_t line(size_t row) const { return rows_[row].line; }

  /// Later than line() if a cell holds line breaks.
  uint64_t last_line(size_t row) const;

  /// How many cells there are up to the last that is not empty.
  size_t reach(size_t row) const;

  /// Empty beyond the row's width.
  std::string_view cell(size_t row, size_t column) const {
    if (column >= rows_[row].width) return {};
    const uint32_t* bounds = &bounds_[rows_[row].first_cell + column];
    return {text_.data() + bounds[0], bounds[1] - bounds[0]};
  }

  /// A row is made by adding its cells, and then ending or abandoning it.
  void add_cell(std::string_view text);
  void end_row(uint64_t line, std::string_view source);
  void abandon_row();

  /// Notes a row in `bad`, and leaves it in place.
  void reject(size_t row, std::string cause);

  /// Moves the rows with more than `columns` cells to `bad`.
  void reject_wider_than(size_t columns);

  std::vector<BadRow> bad;
  uint64_t unsure_comment = 0;  ///< The first skipped line such as "#a b", which may be a row.

 private:
  struct Row {
    uint64_t line;
    uint32_t first_cell;
    uint32_t width;
    uint32_t source_begin;
    uint32_t source_size;
  };

  std::vector<Row> rows_;
  std::string text_;
  std::vector<uint32_t> bounds_ = {0};
  std::string sources_;
  uint32_t open_cell_ = 0;  ///< The first of the row being made.
};

}  // namespace ternion::store
