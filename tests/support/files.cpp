#include "tests/support/files.h"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace ternion::tests {
namespace fs = std::filesystem;
namespace {

fs::path path_from_environment(const char* name, const fs::path& otherwise) {
  const char* value = std::getenv(name);
  return fs::absolute(value ? fs::path(value) : otherwise).lexically_normal();
}

}  // namespace

fs::path source_path(std::string_view relative) {
  return path_from_environment("TERNION_SOURCE", fs::current_path()) / relative;
}

fs::path shared_path(std::string_view relative) {
  return path_from_environment("TERNION_SHARED", source_path("../shared")) / relative;
}

fs::path program_path() {
  return path_from_environment("TERNION_PROGRAM", source_path("build/ternion"));
}

std::string read_file(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream content;
  content << file.rdbuf();
  return std::move(content).str();
}

std::map<std::string, std::string> files_in(const fs::path& folder) {
  std::map<std::string, std::string> files;
  for (const auto& entry : fs::directory_iterator(folder)) {
    files[entry.path().filename()] = read_file(entry.path());
  }
  return files;
}

TemporaryFolder::TemporaryFolder() {
  std::string name = fs::temp_directory_path() / "ternion-test-XXXXXX";
  if (!mkdtemp(name.data())) throw std::runtime_error("cannot create " + name);
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path TemporaryFolder::write(std::string_view name, std::string_view content) const {
  fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << content;
  return file;
}

}  // namespace ternion::tests
