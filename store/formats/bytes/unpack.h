// Unpacks gzip, bzip2, xz and zstd.
#pragma once

#include "store/formats/bytes/byte_source.h"

namespace ternion::store {

inline constexpr std::string_view gzip_start = "\x1F\x8B";

/// The unpacked bytes if `source` starts as an archive does, and otherwise `source` itself. Reads
/// on through concatenated streams, and throws Fault::syntax where one is cut or corrupt.
std::unique_ptr<ByteSource> unpacked(std::unique_ptr<ByteSource> source, const std::string& name,
                                     Job& job);

}  // namespace ternion::store
