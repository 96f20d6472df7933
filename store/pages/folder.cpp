#include "store/pages/folder.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>

#include "store/control/error.h"
#include "store/pages/rocks.h"
#include "store/pages/seal.h"

namespace ternion::store {
namespace {

constexpr std::string_view marker_name = "TERNION";
constexpr std::string_view new_store_name = "TERNION.new";
constexpr std::string_view new_backup_name = "TERNION.backup";
constexpr std::string_view marker_start = "Ternion store, format ";

std::string marker_text(uint64_t version) { return fmt::format("{}{}\n", marker_start, version); }

bool is_temporary(std::string_view name) {
  return name == staging_name || name.ends_with(temporary_ending);
}

/// Whether RocksDB or Ternion could have made a file of this name.
bool is_store_file(std::string_view name) {
  constexpr std::array starts = {"CURRENT", "IDENTITY", "LOCK", "MANIFEST-", "OPTIONS-"};
  const std::string_view ending =
      name.substr(std::min(name.find_first_not_of("0123456789"), name.size()));
  return std::ranges::any_of(starts, [&](const char* start) { return name.starts_with(start); }) ||
         name == seal_name || is_temporary(name) || ending == ".sst" || ending == ".log";
}

}  // namespace

void require_known_format(uint64_t version, const std::string& folder) {
  if (version == format_version) return;
  throw Error(Fault::storage,
              fmt::format("the store in {} has format {}, and this version of Ternion reads "
                          "format {}; open it with a newer version",
                          folder, version, format_version));
}

Folder::Lock::~Lock() {
  if (descriptor_ >= 0) close(descriptor_);
}

bool Folder::Lock::take(const std::string& path) {
  descriptor_ = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  // Where a file system cannot lock a folder, RocksDB's own lock still keeps writers apart.
  return flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

bool Folder::Lock::is_on(const std::string& path) const {
  struct stat held = {};
  struct stat named = {};
  return fstat(descriptor_, &held) == 0 && stat(path.c_str(), &named) == 0 &&
         held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

Folder::Folder(rocksdb::Env& env, const std::filesystem::path& path, Disk::Purpose purpose)
    : env_(env), name_(path.string()) {
  const bool reading = purpose == Disk::Purpose::read;
  std::error_code error;
  path_ = std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  if (!reading && !error) {
    for (std::filesystem::path above = path_;
         above.has_relative_path() && !std::filesystem::exists(above, error);
         above = above.parent_path()) {
      made_.push_back(above);
    }
    std::filesystem::create_directories(path_, error);
  }
  if (error) {
    throw Error(Fault::storage, fmt::format("cannot {} the folder {}: {}",
                                            reading ? "open" : "make", name_, error.message()));
  }
  if (reading && !std::filesystem::is_directory(path_, error)) {
    throw Error(Fault::not_found, fmt::format("there is no store in {}: no such folder", name_));
  }
  if (!reading && (purpose != Disk::Purpose::backup || !env_.FileExists(file(marker_name)).ok())) {
    if (!lock_.take(path_)) {
      throw Error(Fault::busy,
                  fmt::format("another process is writing to the store in {}; if it is "
                              "a server, send the request to its endpoint, or else "
                              "stop it first",
                              name_));
    }
  }

  const std::vector<std::string> present = names();
  const auto has = [&](std::string_view name) { return std::ranges::count(present, name) != 0; };
  if (purpose == Disk::Purpose::backup) {
    claim(new_backup_name, present);
  } else if (has(marker_name)) {
    read_marker();
    for (const std::string& name : present) {
      if (!reading && is_temporary(name)) env_.DeleteFile(file(name)).PermitUncheckedError();
    }
  } else if (has(new_backup_name)) {
    throw Error(Fault::not_found,
                fmt::format("there is no store in {}: the backup into it did not finish", name_));
  } else if (reading) {
    throw Error(Fault::not_found, fmt::format("there is no store in {}", name_));
  } else {
    claim(new_store_name, present);
  }
}

Folder::~Folder() {
  std::vector<std::string> present;
  if (!unfinished() || !is_in_place() || !env_.GetChildren(path_, &present).ok()) return;
  for (const std::string& name : present) {
    if (is_store_file(name) && !env_.DeleteFile(file(name)).ok()) return;
  }
  env_.DeleteFile(file(claim_)).PermitUncheckedError();
  for (const std::filesystem::path& folder : made_) rmdir(folder.c_str());
}

void Folder::require_in_place() const {
  if (is_in_place()) return;
  throw Error(Fault::storage, fmt::format("cannot write to the store: its folder {} has been moved "
                                          "or removed; open it again",
                                          name_));
}

std::vector<std::string> Folder::names() const {
  std::vector<std::string> names;
  require(env_.GetChildren(path_, &names), "list the store's folder");
  return names;
}

void Folder::read_marker() const {
  std::string text;
  require(rocksdb::ReadFileToString(&env_, file(marker_name), &text), "open the store");
  uint64_t version = 0;
  if (text.starts_with(marker_start)) {
    std::from_chars(text.data() + marker_start.size(), text.data() + text.size(), version);
  }
  if (version == 0 || !text.starts_with(marker_text(version))) {
    throw_damaged(fmt::format("{} names no format", file(marker_name)));
  }
  require_known_format(version, name_);
}

// What an interrupted attempt left is removed, and nothing else ever is.
void Folder::claim(std::string_view name, const std::vector<std::string>& present) {
  const bool claimed = std::ranges::count(present, name) != 0;
  for (const std::string& other : present) {
    if (other == name || other == "lost+found" || (claimed && is_store_file(other))) continue;
    throw Error(Fault::invalid,
                fmt::format(fmt::runtime(name == new_backup_name
                                             ? "{} is not empty; name a new or empty folder"
                                             : "{} holds files and is not a Ternion store; name "
                                               "a store, or a new or empty folder"),
                            name_));
  }
  for (const std::string& other : present) {
    if (is_store_file(other)) require(env_.DeleteFile(file(other)), "create the store");
  }
  claim_ = name;
  require(rocksdb::WriteStringToFile(&env_, marker_text(format_version), file(name), true),
          "create the store");
  sync(path_);
}

void Folder::finish() {
  require(env_.RenameFile(file(claim_), file(marker_name)), "create the store");
  try {
    sync(path_);
    std::string above = path_;
    for (size_t level = 0; level < std::max<size_t>(made_.size(), 1); ++level) {
      if (access((above += "/..").c_str(), R_OK) == 0) sync(above);
    }
  } catch (const Error&) {
    env_.RenameFile(file(marker_name), file(claim_)).PermitUncheckedError();
    throw;
  }
  claim_.clear();
}

void Folder::sync(const std::string& folder) const {
  std::unique_ptr<rocksdb::Directory> directory;
  require(env_.NewDirectory(folder, &directory), "create the store");
  require(directory->Fsync(), "create the store");
}

uint64_t Folder::size() const {
  uint64_t total = 0;
  for (const std::string& name : names()) {
    // A writer may have deleted it by now.
    if (uint64_t size = 0; env_.GetFileSize(file(name), &size).ok()) total += size;
  }
  return total;
}

// RocksDB appends to its list of files before it deletes any that readers need.
std::string Folder::fingerprint() const {
  std::string name;
  rocksdb::ReadFileToString(&env_, file("CURRENT"), &name).PermitUncheckedError();
  name = name.substr(0, name.find('\n'));
  uint64_t size = 0;
  if (!name.empty()) env_.GetFileSize(file(name), &size).PermitUncheckedError();
  return fmt::format("{} {}", name, size);
}

}  // namespace ternion::store
