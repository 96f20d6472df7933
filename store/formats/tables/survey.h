// What the cells of a column show about its kind and its spellings.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ternion::store {

/// Spellings that can be read in one way only.
struct SpellingEvidence {
  bool decimal_point = false;
  bool decimal_comma = false;
  bool group_points = false;
  bool group_commas = false;
  bool day_first = false;
  bool month_first = false;

  void add(const SpellingEvidence& other);
};

enum class CellKind : unsigned char { text, number, date, boolean };

class ColumnSurvey {
 public:
  void add(std::string_view cell);

  /// That of most cells. A column with a code such as "007" or "+4915112345678" is text.
  CellKind kind() const;

  /// The narrowest datatype that holds all its numbers, if `point_is_decimal` in "1.234" and
  /// `comma_is_decimal` in "1,234".
  std::string_view number_type(bool point_is_decimal, bool comma_is_decimal) const;

  const SpellingEvidence& evidence() const { return evidence_; }
  /// Of dates such as "31.01.2024", which say nothing about those with slashes.
  const SpellingEvidence& pointed_dates() const { return pointed_dates_; }

  bool has_two_way_numbers() const { return two_way_points_ || two_way_commas_; }
  bool has_short_dates() const { return 2 * short_dates_ > cells_; }
  bool may_be_ranges() const { return dates_ > 0 && ranges_ == dates_; }
  bool may_be_serial_dates() const { return numbers_ > 0 && serial_dates_ == numbers_; }

  /// Whether a number has a fraction other than zero.
  bool has_nonzero_fractions() const { return nonzero_fractions_; }

 private:
  bool add_number(std::string_view cell);
  bool add_date(std::string_view cell);

  size_t cells_ = 0;
  size_t numbers_ = 0;
  size_t doubtful_numbers_ = 0;
  size_t dates_ = 0;
  size_t short_dates_ = 0;
  size_t ranges_ = 0;
  size_t serial_dates_ = 0;
  size_t booleans_ = 0;
  bool padded_ = false;
  bool telephones_ = false;
  bool negatives_ = false;
  bool fractions_ = false;
  bool nonzero_fractions_ = false;
  bool exponents_ = false;
  bool two_way_points_ = false;
  bool two_way_commas_ = false;
  SpellingEvidence evidence_;
  SpellingEvidence pointed_dates_;
  std::string scratch_;
};

/// "true" or "false" for those words in any case, and otherwise empty.
std::string_view read_boolean(std::string_view cell);

/// "NA", "n/a", "NULL", "#DIV/0!" and the like, which stand for no value among numbers or dates.
bool marks_no_value(std::string_view cell);

/// Whether it is a number or a date, as no column's name usually is.
bool is_value(std::string_view cell);

}  // namespace ternion::store
