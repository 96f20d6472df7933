#include "sparql/exec/plan_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ternion {
namespace {

/// "1,234,567", or with an exponent where that would not fit its column.
std::string count_text(double count) {
  return count < 1e10
             ? fmt::format("{}", fmt::group_digits(static_cast<uint64_t>(std::ceil(count))))
             : fmt::format("{:.1e}", count);
}

std::string figures(std::string_view estimate, std::string_view rows, std::string_view time,
                    bool profiled) {
  return profiled ? fmt::format("{:>13} {:>13} {:>10}  ", estimate, rows, time)
                  : fmt::format("{:>13}  ", estimate);
}

void append_operator(std::string& out, const PlanReport& report, size_t depth, bool profiled) {
  constexpr size_t deepest_indent = 60;
  const std::string indent(2 * std::min(depth, deepest_indent), ' ');
  out += figures(count_text(report.estimated_rows), report.rows ? count_text(*report.rows) : "",
                 report.rows ? fmt::format("{:.3f}", report.seconds * 1e3) : "", profiled);
  out += indent + report.label + '\n';
  for (const std::string& detail : report.details) {
    out += fmt::format("{}{}  | {}\n", figures("", "", "", profiled), indent, detail);
  }
  for (const PlanReport& child : report.children) append_operator(out, child, depth + 1, profiled);
}

}  // namespace

std::string to_text(const PlanReport& report) {
  const bool profiled = report.rows.has_value();
  std::string out = figures("estimate", "rows", "ms", profiled) + "operator\n";
  append_operator(out, report, 0, profiled);
  return out;
}

}  // namespace ternion
