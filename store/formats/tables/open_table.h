// What the reader of each kind of table gives.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "store/formats/tables/records.h"

namespace ternion::store {

/// A table whose header has been read.
struct OpenTable {
  std::vector<std::string> columns;  ///< Some may be empty or repeated.
  char separator = ',';
  std::set<size_t> json_numbers;  ///< Columns all of whose numbers are JSON's own.
  bool has_geometry = false;      ///< Then the last column holds WKT.

  /// Adds rows until the records are full. False once the table has ended.
  std::function<bool(Records&)> read;
};

}  // namespace ternion::store
