// gzip for answers. cpp-httplib's own skips SPARQL's media types, and prefers the far slower
// Brotli.
#pragma once

#include <memory>
#include <string>
#include <string_view>

struct z_stream_s;

namespace ternion::http {

/// Compresses piece by piece, at the fastest level.
class Gzip {
 public:
  Gzip();
  ~Gzip();

  /// Returns the output that is ready, which may be nothing before the last piece.
  std::string compress(std::string_view piece, bool last);

 private:
  std::unique_ptr<z_stream_s> stream_;
};

}  // namespace ternion::http
