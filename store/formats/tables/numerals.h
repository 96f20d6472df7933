// Numbers as people write them in tables.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ternion::store {

/// How a number was written.
struct Numeral {
  bool has_fraction = false;
  bool has_exponent = false;
  bool has_groups = false;  ///< Of thousands, set off by whichever mark is not the decimal one.
  bool two_ways = false;    ///< "1.234" and "1,234": the other decimal mark gives another value.
  bool padded = false;      ///< "007".
  bool doubtful = false;    ///< As often a telephone number, an address or a code: "+351", "2E5".
};

/// Reads "-1234.5", "1.234,5", "1 234,5", "(12)", "12-" or "1.5e3", with `mark` as the decimal
/// mark, and sets `out` to XSD's spelling.
std::optional<Numeral> read_numeral(std::string_view cell, char mark, std::string& out);

/// Rewrites "1.5e3" as "1500". Leaves a number without an exponent, or with a very large one.
void expand_exponent(std::string& number);

/// Rewrites "12.0" as "12".
void drop_zero_fraction(std::string& number);

}  // namespace ternion::store
