#include "store/pages/seal.h"

#include <xxhash.h>

#include "store/pages/bytes.h"

namespace ternion::store {
namespace {

std::string seal_bytes(Serial next_serial) {
  std::string bytes(2 * word_size, '\0');
  store_word(&bytes[word_size], next_serial);
  store_word(bytes.data(), XXH3_64bits(&bytes[word_size], word_size));
  return bytes;
}

}  // namespace

Serial Seal::read() const {
  std::string bytes;
  if (!rocksdb::ReadFileToString(&env_, path_, &bytes).ok() || bytes.size() != 2 * word_size) {
    return no_page;
  }
  const Serial next_serial = load_word(&bytes[word_size]);
  return bytes == seal_bytes(next_serial) ? next_serial : no_page;
}

void Seal::write(Serial next_serial) {
  if (std::unique_ptr<rocksdb::WritableFile> made; !file_) {
    // A copy of the store that was made with hard links keeps the old file.
    env_.DeleteFile(path_).PermitUncheckedError();
    if (!env_.NewWritableFile(path_, &made, {}).ok()) return;
    if (!env_.NewRandomRWFile(path_, &file_, {}).ok()) return;
  }
  file_->Write(0, seal_bytes(next_serial)).PermitUncheckedError();
}

}  // namespace ternion::store
