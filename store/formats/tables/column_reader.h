// Turns the cells of one column into values in XSD's spelling.
#pragma once

#include <optional>

#include "store/formats/tables/survey.h"
#include "store/formats/tables/table_options.h"

namespace ternion::store {

/// What is wanted of a column.
enum class ColumnUse : unsigned char {
  none,
  text,     ///< As written.
  string,   ///< As written, but that a column of numbers gets decimal points for its commas.
  guess,    ///< Values of the kind that most cells have.
  number,   ///< Without an exponent.
  integer,  ///< A number, and "12" for "12.0".
  date,
  serial_date,  ///< A date, also where a spreadsheet has written it as a number.
  boolean,
};

struct CellValue {
  enum class Fit : unsigned char {
    good,
    no_value,     ///< "n/a" where a value is due.
    stray,        ///< Other text where a value is due.
    open_number,  ///< It can be read in two ways, and nothing tells which.
    open_date,
  };

  std::string_view text;      ///< Empty for an empty cell.
  std::string_view datatype;  ///< Empty for text.
  Fit fit = Fit::good;
};

class ColumnReader {
 public:
  /// `table` is the evidence of all columns.
  ColumnReader(ColumnUse use, const ColumnSurvey& survey, const SpellingEvidence& table,
               char separator, const TableOptions& options);

  /// What its cells should be, as in "number".
  std::string_view expected() const;

  /// The value may point into the cell or into `scratch`.
  CellValue read(std::string_view cell, std::string& scratch) const;

 private:
  void settle_marks(const ColumnSurvey& survey, const SpellingEvidence& table, char separator);
  CellValue number_in(std::string_view cell, std::string& scratch) const;
  CellValue date_in(std::string_view cell, std::string& scratch) const;
  CellValue serial_date_in(std::string_view cell, std::string& scratch) const;

  ColumnUse use_;
  CellKind kind_ = CellKind::text;
  std::string_view number_type_;

  // The decimal mark: as given, and that under which "1.234" and "1,234" are read. NUL if open.
  char given_mark_ = '\0';
  char mark_for_point_ = '\0';
  char mark_for_comma_ = '\0';
  bool counts_on_points_ = false;  ///< Then a late decimal comma casts doubt on earlier cells.

  std::optional<bool> day_first_;
  bool pointed_day_first_ = true;  ///< In "1.2.2024".
  bool order_is_given_ = false;
  bool serials_have_times_ = false;
};

}  // namespace ternion::store
