// Compares tables up to a renaming of blank nodes.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "tests/harness/masked_row.h"
#include "tests/harness/table.h"

namespace ternion::tests {
namespace {

std::vector<MaskedRow> masked(const Table& table, const std::vector<std::string>& variables) {
  std::vector<MaskedRow> rows(table.rows.size());
  for (const std::string& variable : variables) {
    const size_t column = table.column(variable);
    for (size_t row = 0; row < rows.size(); ++row) rows[row].add(table.rows[row][column]);
  }
  return rows;
}

/// Searches for a one-to-one renaming of labels that turns one list of rows into the other.
class Matcher {
 public:
  Matcher(std::vector<MaskedRow> from, std::vector<MaskedRow> to)
      : from_(std::move(from)), to_(std::move(to)) {}

  /// The first `done` rows of both lists are matched.
  bool match(size_t done = 0) {
    if (done == from_.size()) return true;
    // The row with the most renamed labels has the fewest candidates.
    std::iter_swap(
        from_.begin() + done,
        std::ranges::max_element(from_.begin() + done, from_.end(), {}, [&](const auto& row) {
          return std::ranges::count_if(row.labels, [&](auto& l) { return forward_.contains(l); });
        }));
    const MaskedRow row = from_[done];
    for (size_t i = done; i < to_.size(); ++i) {
      if (to_[i].text != row.text) continue;
      std::vector<std::string> added;
      std::swap(to_[done], to_[i]);
      if (extend(row, to_[done], added) && match(done + 1)) return true;
      std::swap(to_[done], to_[i]);
      for (const std::string& label : added) backward_.erase(forward_.extract(label).mapped());
    }
    return false;
  }

 private:
  bool extend(const MaskedRow& from, const MaskedRow& to, std::vector<std::string>& added) {
    for (size_t i = 0; i < from.labels.size(); ++i) {
      if (const auto known = forward_.find(from.labels[i]); known != forward_.end()) {
        if (known->second != to.labels[i]) return false;
      } else {
        if (!backward_.emplace(to.labels[i], from.labels[i]).second) return false;
        forward_.emplace(from.labels[i], to.labels[i]);
        added.push_back(from.labels[i]);
      }
    }
    return true;
  }

  std::vector<MaskedRow> from_;
  std::vector<MaskedRow> to_;
  std::map<std::string, std::string> forward_;
  std::map<std::string, std::string> backward_;
};

std::string names_of(const Table& table) {
  std::string names;
  for (const std::string& variable : table.variables) names += " ?" + variable;
  return names;
}

}  // namespace

std::string difference(const Table& actual, const Table& expected) {
  if (!std::ranges::is_permutation(actual.variables, expected.variables)) {
    return fmt::format("has the variables{}, not{}", names_of(actual), names_of(expected));
  }
  std::vector<MaskedRow> from = masked(actual, expected.variables);
  std::vector<MaskedRow> to = masked(expected, expected.variables);
  std::map<std::string, int> surplus;
  for (const MaskedRow& row : from) ++surplus[row.text];
  for (const MaskedRow& row : to) --surplus[row.text];
  std::string report;
  for (const auto& [text, count] : surplus) {
    if (count == 0 || report.size() > 3000) continue;
    report +=
        fmt::format("\n  {} {}: {}", std::abs(count), count > 0 ? "too many" : "missing", text);
  }
  if (!report.empty()) return "the rows of" + names_of(expected) + " differ:" + report;

  const auto is_ground = [](const MaskedRow& row) { return row.labels.empty(); };
  std::erase_if(from, is_ground);
  std::erase_if(to, is_ground);
  return Matcher(std::move(from), std::move(to)).match() ? ""
                                                         : "its blank nodes are linked differently";
}

std::string difference_in_order(const Table& actual, const Table& expected,
                                const std::vector<std::string>& variables) {
  const std::vector<MaskedRow> from = masked(actual, variables);
  const std::vector<MaskedRow> to = masked(expected, variables);
  if (from.size() != to.size()) return fmt::format("has {} rows, not {}", from.size(), to.size());
  for (size_t row = 0; row < from.size(); ++row) {
    if (from[row].text == to[row].text) continue;
    return fmt::format("row {} is {}, not {}", row + 1, from[row].text, to[row].text);
  }
  return {};
}

}  // namespace ternion::tests
