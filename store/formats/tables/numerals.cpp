#include "store/formats/tables/numerals.h"

#include <charconv>

#include "store/text/scanner.h"

namespace ternion::store {
namespace {

/// Takes the sign off either end.
bool take_minus(TextScanner& in, Numeral& numeral) {
  if (in.take('-') || in.take("\u2212")) return true;
  const bool bracketed = in.rest.ends_with(')') && in.take('(');
  const bool negative = bracketed || in.rest.ends_with('-');
  if (negative) in.rest.remove_suffix(1);
  numeral.doubtful = negative || in.take('+');
  return negative;
}

/// Appends the groups that follow the first, and returns their count, or -1 if one is malformed.
int take_groups(TextScanner& in, char mark, Numeral& numeral, std::string& out) {
  const std::string_view other = mark == '.' ? "," : ".";
  const std::string_view gaps[] = {other, " ", "\u00A0", "\u202F", "'", "\u2019"};
  for (const std::string_view gap : gaps) {
    int count = 0;
    for (; in.take(gap); ++count) {
      const std::string_view group = in.digits();
      if (group.size() != 3) return -1;
      out += group;
    }
    if (count == 0) continue;
    numeral.has_groups = gap == other;
    numeral.doubtful |= gap == " " || (gap == "." && count > 1);
    return count;
  }
  return 0;
}

}  // namespace

std::optional<Numeral> read_numeral(std::string_view cell, char mark, std::string& out) {
  TextScanner in = {cell};
  Numeral numeral;
  out.assign(take_minus(in, numeral) ? "-" : "");
  const std::string_view whole = in.digits();
  out += whole.empty() ? "0" : whole;
  numeral.padded = whole.size() > 1 && whole[0] == '0';
  const bool may_group = !whole.empty() && whole.size() <= 3 && whole[0] != '0';
  const int groups = may_group && !in.rest.empty() ? take_groups(in, mark, numeral, out) : 0;
  if (groups < 0) return std::nullopt;
  numeral.two_ways = groups == 1 && numeral.has_groups;

  numeral.has_fraction = in.take(mark);
  if (numeral.has_fraction) {
    const std::string_view fraction = in.digits();
    if (fraction.empty()) return std::nullopt;
    out.append(".").append(fraction);
    numeral.two_ways = may_group && groups == 0 && fraction.size() == 3;
    numeral.doubtful = false;
  } else if (whole.empty()) {
    return std::nullopt;
  }

  numeral.has_exponent = groups == 0 && (in.take('e') || in.take('E'));
  if (numeral.has_exponent) {
    const bool negative = in.take('-');
    numeral.doubtful = !negative && !in.take('+') && !numeral.has_fraction;
    numeral.two_ways = false;
    const std::string_view exponent = in.digits();
    if (exponent.empty()) return std::nullopt;
    out.append(negative ? "e-" : "e").append(exponent);
  }
  return in.rest.empty() ? std::optional(numeral) : std::nullopt;
}

void expand_exponent(std::string& number) {
  constexpr int largest_shift = 400;
  const size_t e = number.find('e');
  if (e == std::string::npos) return;
  int shift = largest_shift;
  std::from_chars(number.data() + e + 1, number.data() + number.size(), shift);
  if (shift >= largest_shift || shift <= -largest_shift) return;

  const size_t sign = number.starts_with('-') ? 1 : 0;
  std::string digits = number.substr(sign, e - sign);
  size_t point = std::min(digits.find('.'), digits.size());
  digits.erase(point, 1);
  if (shift < 0) digits.insert(0, -shift, '0');
  if (shift > 0) digits.append(shift, '0');
  if (shift > 0) point += shift;
  digits.insert(point, ".");
  digits.erase(digits.find_last_not_of('0') + 1);
  digits.erase(0, std::min(digits.find_first_not_of('0'), point - 1));
  if (digits.ends_with('.')) digits.pop_back();
  number.replace(sign, std::string::npos, digits);
}

void drop_zero_fraction(std::string& number) {
  const size_t last = number.find_last_not_of('0');
  if (last != std::string::npos && number[last] == '.') number.resize(last);
}

}  // namespace ternion::store
