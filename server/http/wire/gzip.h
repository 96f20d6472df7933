// gzip for bodies. cpp-httplib's own skips SPARQL's media types, prefers the far slower Brotli,
// and takes a cut stream for a whole one.
#pragma once

#include <functional>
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

/// Hands the content to `take` in pieces. False if the data is cut or corrupt.
bool gunzip(std::string data, const std::function<void(std::string_view)>& take);

}  // namespace ternion::http
