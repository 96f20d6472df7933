#include "store/formats/tables/dates.h"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>

#include "store/formats/tables/table_options.h"
#include "store/rdf/vocabulary.h"
#include "store/text/ascii.h"
#include "store/text/scanner.h"
#include "store/xsd/calendar.h"
#include "store/xsd/temporal.h"

namespace ternion::store {
namespace {

/// The three parts of a date, in the order written.
struct DateParts {
  std::array<std::string_view, 3> parts;
  char gap = '\0';  ///< After the first.
};

std::optional<DateParts> take_date_parts(TextScanner& in) {
  DateParts date;
  for (size_t i = 0; i < date.parts.size(); ++i) {
    if (i > 0) {
      const std::string_view gap =
          in.run([](char c) { return c == '-' || c == '/' || c == '.' || c == ' ' || c == ','; });
      if (gap.empty() || gap.size() > 2) return std::nullopt;
      if (i == 1) date.gap = gap[0];
    }
    date.parts[i] = in.digits();
    if (date.parts[i].empty()) date.parts[i] = in.letters();
    if (date.parts[i].empty()) return std::nullopt;
  }
  return date;
}

/// From 1, or else zero.
size_t month_named(std::string_view name) {
  static constexpr std::array<std::string_view, 12> months = {
      "january", "february", "march",     "april",   "may",      "june",
      "july",    "august",   "september", "october", "november", "december"};
  if (name.size() < 3) return 0;
  for (size_t month = 0; month < months.size(); ++month) {
    if (equals_ignoring_case(months[month].substr(0, name.size()), name)) return month + 1;
  }
  return 0;
}

bool append_day(const DateParts& date, bool day_first, std::string& out) {
  auto [day, month, year] = date.parts;
  if (day.size() == 4) {
    std::swap(day, year);
  } else if (month_named(day) > 0 || (!day_first && month_named(month) == 0)) {
    std::swap(day, month);
  }
  const bool numbered = month.size() <= 2;
  if (year.size() != 4 || day.size() > 2 || (numbered && (date.gap == ' ' || date.gap == ','))) {
    return false;
  }
  fmt::format_to(std::back_inserter(out), "{}-{:02}-{:0>2}", year,
                 numbered ? counting_number(month) : month_named(month), day);
  return true;
}

void append_time_zone(TextScanner& in, std::string& out) {
  in.take(' ');
  const std::string_view zone = in.rest;
  if (zone == "UTC") {
    out += 'Z';
  } else if (zone.size() == 3 || zone.size() == 5) {  // "+01" or "+0100"
    out.append(zone.substr(0, 3)).append(":").append(zone.size() == 3 ? "00" : zone.substr(3));
  } else {
    out += zone;
  }
}

bool append_time_of_day(TextScanner& in, std::string& out) {
  const std::string_view hours = in.digits();
  if (hours.empty() || hours.size() > 2 || !in.take(':')) return false;
  size_t hour = counting_number(hours);
  const std::string_view minutes = in.digits();
  const std::string_view seconds = in.take(':') ? in.digits() : "00";
  const std::string_view fraction = in.take('.') || in.take(',') ? in.digits() : "";

  TextScanner after = in;
  if (!after.take(' ')) after.take("\u202F");
  const std::string_view half = after.letters();
  if (const bool late = equals_ignoring_case(half, "pm");
      late || equals_ignoring_case(half, "am")) {
    if (hour > 12) return false;
    hour = hour % 12 + (late ? 12 : 0);
    in = after;
  }
  fmt::format_to(std::back_inserter(out), "T{:02}:{}:{}{}{}", hour, minutes, seconds,
                 fraction.empty() ? "" : ".", fraction);
  append_time_zone(in, out);
  return true;
}

}  // namespace

std::optional<std::string_view> read_date(std::string_view cell, bool day_first, std::string& out) {
  TextScanner in = {cell};
  const std::optional<DateParts> date = take_date_parts(in);
  out.clear();
  if (!date || !append_day(*date, day_first, out)) return std::nullopt;
  const bool has_time = in.take('T') || in.take(' ') || in.take(", ");
  if (has_time && !append_time_of_day(in, out)) return std::nullopt;
  if (!has_time) out += in.rest;
  if (!xsd::Temporal::parse(out, has_time ? xsd::Type::date_time : xsd::Type::date)) {
    return std::nullopt;
  }
  return has_time ? xsd::date_time : xsd::date;
}

std::optional<std::string_view> read_serial_date(std::string_view number, bool with_time,
                                                 std::string& out) {
  constexpr int64_t epoch = xsd::day_number({1899, 12, 30});
  constexpr double first = xsd::day_number({1900, 3, 1}) - epoch;
  constexpr double last = xsd::day_number({9999, 12, 31}) - epoch;
  double serial = 0;
  std::from_chars(number.data(), number.data() + number.size(), serial);
  if (serial < first || serial > last) return std::nullopt;

  const int64_t seconds = std::llround(serial * xsd::seconds_per_day);
  const int64_t time = seconds % xsd::seconds_per_day;
  const xsd::CivilDate date = xsd::civil_date(epoch + seconds / xsd::seconds_per_day);
  out = fmt::format("{}-{:02}-{:02}", date.year, date.month, date.day);
  if (!with_time && time == 0) return xsd::date;
  out += fmt::format("T{:02}:{:02}:{:02}", time / 3600, time / 60 % 60, time % 60);
  return xsd::date_time;
}

bool is_likely_serial_date(std::string_view number) {
  return number.substr(0, number.find('.')).size() == 5 && number[0] >= '1' && number[0] <= '7';
}

bool is_pointed_date(std::string_view cell) {
  return cell.substr(0, 3).find('.') != std::string_view::npos;
}

bool may_end_in_range(std::string_view cell) {
  TextScanner in = {cell.substr(cell.rfind(' ') + 1)};
  const size_t start = counting_number(in.digits());
  if (start == 0 || !in.take(':') || in.digits().empty() || !in.take('-')) return false;
  return counting_number(in.digits()) >= start && in.take(':');
}

bool is_short_date(std::string_view cell) {
  TextScanner in = {cell};
  const std::optional<DateParts> date = take_date_parts(in);
  return date && date->gap == '/' && date->parts[2].size() == 2 &&
         counting_number(date->parts[0]) > 0 && counting_number(date->parts[1]) > 0;
}

}  // namespace ternion::store
