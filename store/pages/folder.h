// A store's folder: whether it is one, of which format, and who may write into it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "store/pages/disk.h"

namespace ternion::store {

inline constexpr uint64_t format_version = 1;

/// A file of pages has this name until RocksDB takes it over.
inline constexpr std::string_view staging_name = "staging.pages";

/// The next writer removes files with this ending. It is RocksDB's own.
inline constexpr std::string_view temporary_ending = ".dbtmp";

/// Throws unless this version of Ternion reads stores of that format.
void require_known_format(uint64_t version, const std::string& folder);

/// A marker file makes a folder a store. It gets its name last, so a store is whole or absent.
class Folder {
 public:
  /// Throws, having changed nothing, if the folder cannot serve the purpose. Unless that is to
  /// read, no other writer gets the folder while this lives.
  Folder(rocksdb::Env& env, const std::filesystem::path& path, Disk::Purpose purpose);

  /// Removes a store that was never finished, and the folders that were made for it.
  ~Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;

  /// Absolute and without links, so that it leads here whatever is done to the name given.
  const std::string& path() const { return path_; }

  /// Whether a writer's path still leads to the folder that it took. Files are written by their
  /// paths, so a writer that went on after a move would ruin whichever store is there by then.
  bool is_in_place() const { return lock_.is_on(path_); }
  void require_in_place() const;

  /// Whether the folder is claimed for a store that is yet to be made.
  bool unfinished() const { return !claim_.empty(); }

  /// Makes the folder a store, durably, or throws and leaves it unfinished.
  void finish();

  uint64_t size() const;

  /// Differs after any change in the set of files that make up the store.
  std::string fingerprint() const;

 private:
  /// Holds a folder's flock, which ends with its process however that ends.
  class Lock {
   public:
    Lock() = default;
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock();

    /// False if another holds it.
    bool take(const std::string& path);
    bool is_on(const std::string& path) const;

   private:
    int descriptor_ = -1;
  };

  std::string file(std::string_view name) const { return path_ + '/' + std::string(name); }
  std::vector<std::string> names() const;
  void read_marker() const;
  void claim(std::string_view name, const std::vector<std::string>& present);
  void sync(const std::string& folder) const;

  rocksdb::Env& env_;
  std::string name_;  ///< As it was given.
  std::string path_;
  std::string claim_;                        ///< The marker's name until it is finished.
  std::vector<std::filesystem::path> made_;  ///< The innermost first.
  Lock lock_;
};

}  // namespace ternion::store
