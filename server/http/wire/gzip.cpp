#include "server/http/wire/gzip.h"

#include <zlib.h>

#include <array>
#include <new>

namespace ternion::http {

Gzip::Gzip() : stream_(std::make_unique<z_stream>()) {
  constexpr int gzip_window = MAX_WBITS + 16;
  if (deflateInit2(stream_.get(), Z_BEST_SPEED, Z_DEFLATED, gzip_window, 8, Z_DEFAULT_STRATEGY) !=
      Z_OK) {
    throw std::bad_alloc();
  }
}

Gzip::~Gzip() { deflateEnd(stream_.get()); }

std::string Gzip::compress(std::string_view piece, bool last) {
  std::string output;
  std::array<char, 32 << 10> buffer;
  for (int status = Z_OK; status == Z_OK && (last || !piece.empty());) {
    const size_t offered = std::min<size_t>(piece.size(), 1 << 30);
    stream_->next_in = reinterpret_cast<Bytef*>(const_cast<char*>(piece.data()));  // Only read.
    stream_->avail_in = offered;
    stream_->next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream_->avail_out = buffer.size();
    status = deflate(stream_.get(), piece.empty() ? Z_FINISH : Z_NO_FLUSH);
    piece.remove_prefix(offered - stream_->avail_in);
    output.append(buffer.data(), buffer.size() - stream_->avail_out);
  }
  return output;
}

}  // namespace ternion::http
