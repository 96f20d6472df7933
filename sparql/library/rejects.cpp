#include "sparql/library/rejects.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstring>
#include <regex>

namespace ternion::sparql {
namespace {

/// Whether the file is absent, empty or no regular file, or starts as add() writes.
bool may_be_overwritten(const std::filesystem::path& path) {
  std::error_code unknown;
  if (!std::filesystem::is_regular_file(path, unknown)) return true;
  std::array<char, PATH_MAX + 32> start = {};
  const auto count = std::ifstream(path).get(start.data(), start.size()).gcount();
  if (count == 0) return std::filesystem::is_empty(path, unknown);
  return std::regex_search(start.data(), std::regex("^# .+:[0-9]+: "));
}

}  // namespace

Rejects::Rejects(std::filesystem::path path) : path_(std::move(path)) {
  const bool is_stream = path_.parent_path() == "/dev" || path_.parent_path() == "/dev/fd";
  if (!is_stream && !may_be_overwritten(path_)) {
    throw Error(Fault::invalid, fmt::format("{} exists and holds no rejects; --skip-bad takes the "
                                            "name of a file to write",
                                            path_.string()));
  }
  file_.open(path_, is_stream ? std::ios::app : std::ios::trunc);
  check();
}

void Rejects::add(const Error& error, std::string_view statement) {
  std::string reason = error.cause();
  if (const auto& at = error.location()) {
    reason = fmt::format("{}:{}: {}", at->source, at->line, reason);
  }
  std::ranges::replace_if(
      reason, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  file_ << "# " << reason << '\n' << statement << (statement.ends_with('\n') ? "" : "\n");
  ++count_;
  check();
}

uint64_t Rejects::close() {
  file_.close();
  check();
  return count_;
}

void Rejects::check() const {
  if (file_) return;
  throw Error(Fault::storage,
              fmt::format("cannot write {}: {}", path_.string(), std::strerror(errno)));
}

}  // namespace ternion::sparql
