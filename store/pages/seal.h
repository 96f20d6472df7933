// A note of the last commit, kept apart from RocksDB's files.
#pragma once

#include <rocksdb/env.h>

#include <memory>
#include <string>

#include "store/pages/page.h"

namespace ternion::store {

inline constexpr std::string_view seal_name = "SEAL";

/// RocksDB takes damage to its log, or to the end of its list of files, for a write that a crash
/// cut short, and goes back to an older commit. The seal tells the two apart. It is written after
/// a commit is durable and is never synced, so it may lag behind, but is never ahead.
class Seal {
 public:
  Seal(rocksdb::Env& env, const std::string& folder)
      : env_(env), path_(folder + '/' + std::string(seal_name)) {}

  const std::string& path() const { return path_; }

  /// The next serial of a commit that the store must hold or have passed. `no_page` if the seal
  /// is absent or torn.
  Serial read() const;

  /// A failure only makes the seal lag.
  void write(Serial next_serial);

 private:
  rocksdb::Env& env_;
  std::string path_;
  std::unique_ptr<rocksdb::RandomRWFile> file_;
};

}  // namespace ternion::store
