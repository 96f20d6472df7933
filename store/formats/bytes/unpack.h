// Unpacks gzip, bzip2, xz and zstd.
#pragma once

#include <functional>

#include "store/formats/bytes/byte_source.h"

namespace ternion::store {

/// The unpacked bytes if `source` starts as an archive does, and otherwise `source` itself. Reads
/// on through concatenated streams, and throws Fault::syntax where one is cut or corrupt.
std::unique_ptr<ByteSource> unpacked(std::unique_ptr<ByteSource> source, const std::string& name,
                                     Job& job);

/// For HTTP's bodies, as cpp-httplib takes a cut stream for a whole one.
/// Hands the content to `take` in pieces. False if the data is cut or corrupt.
bool gunzip(std::string data, const std::function<void(std::string_view)>& take);

}  // namespace ternion::store
