// The file that takes the statements which a load skips.
#pragma once

#include <filesystem>
#include <fstream>

#include "store/control/error.h"

namespace ternion::sparql {

/// Each statement stands under a comment with its place and fault, so the file can be mended and
/// loaded in turn. Throws Fault::storage if it cannot be written.
class Rejects {
 public:
  /// Throws Fault::invalid rather than overwrite anything but earlier rejects.
  explicit Rejects(std::filesystem::path path);

  void add(const Error& error, std::string_view statement);

  /// Returns how many statements it took.
  uint64_t close();

 private:
  void check() const;

  std::filesystem::path path_;
  std::ofstream file_;
  uint64_t count_ = 0;
};

}  // namespace ternion::sparql
