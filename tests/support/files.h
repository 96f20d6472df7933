// Where tests find their inputs and put their outputs.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace ternion::tests {

/// A path in the checkout: under $TERNION_SOURCE, or else the working directory.
std::filesystem::path source_path(std::string_view relative);

/// A path among other people's suites and data: under $TERNION_SHARED, or else ../shared.
std::filesystem::path shared_path(std::string_view relative);

/// The `ternion` program: $TERNION_PROGRAM, or else build/ternion.
std::filesystem::path program_path();

std::string read_file(const std::filesystem::path& path);

/// The contents of a folder's files, by name.
std::map<std::string, std::string> files_in(const std::filesystem::path& folder);

/// A new folder that is removed with all it holds.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

  /// Writes a file in the folder and returns its path.
  std::filesystem::path write(std::string_view name, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

}  // namespace ternion::tests
