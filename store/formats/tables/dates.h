// Dates as people write them in tables.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ternion::store {

/// Reads "2024-01-31", "2024/01/31", "31 Jan 2024", "January 31, 2024", and "31.01.2024",
/// "31/01/2024" or "1/31/2024" as `day_first` says; each perhaps with a time such as "9:30 PM".
/// Sets `out` to XSD's spelling and returns the datatype. None unless there is such a day.
std::optional<std::string_view> read_date(std::string_view cell, bool day_first, std::string& out);

/// Reads a spreadsheet's count of days since 30 December 1899, from XSD's spelling of a number.
/// Sets `out` to the date, or `with_time` to the nearest second, and returns the datatype. None
/// before March 1900, where spreadsheets disagree, and after the year 9999.
std::optional<std::string_view> read_serial_date(std::string_view number, bool with_time,
                                                 std::string& out);

/// Whether a number in XSD's spelling, as a serial date, lies between 1927 and 2119.
bool is_likely_serial_date(std::string_view number);

/// Whether a date is spelt as "1.2.2024" is, which nearly always has the day first.
bool is_pointed_date(std::string_view cell);

/// Whether a date ends as in "9:00-10:00", which is read as a time and its zone.
bool may_end_in_range(std::string_view cell);

/// "1/2/24", whose century and order nothing tells.
bool is_short_date(std::string_view cell);

}  // namespace ternion::store
