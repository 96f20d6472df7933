#include "store/formats/bytes/unpack.h"

#define ZLIB_CONST
#include <bzlib.h>
#include <fmt/core.h>
#include <lzma.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <optional>

#include "store/control/error.h"

namespace ternion::store {
namespace {

/// An archive may ask for a window of up to 1 GiB.
constexpr int largest_window_bits = 30;

/// What one call of a codec did.
struct Step {
  size_t consumed = 0;
  size_t produced = 0;
  bool stream_ended = false;
  const char* error = nullptr;
};

/// Points a stream in zlib's style at the buffers, runs `call`, and counts the bytes that moved.
template <typename Stream>
Step run_codec(Stream& stream, std::string_view in, std::span<char> out, auto call) {
  stream.next_in = reinterpret_cast<decltype(stream.next_in)>(const_cast<char*>(in.data()));
  stream.avail_in = in.size();
  stream.next_out = reinterpret_cast<decltype(stream.next_out)>(out.data());
  stream.avail_out = out.size();
  Step step = call();
  step.consumed = in.size() - stream.avail_in;
  step.produced = out.size() - stream.avail_out;
  return step;
}

// Each codec reads one stream.

struct Gzip {
  static constexpr std::string_view name = "gzip";
  static constexpr std::string_view start = "\x1F\x8B";
  z_stream stream{};

  Gzip() {
    if (inflateInit2(&stream, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  }
  ~Gzip() { inflateEnd(&stream); }

  Step step(std::string_view in, std::span<char> out) {
    return run_codec(stream, in, out, [&]() -> Step {
      const int status = inflate(&stream, Z_NO_FLUSH);
      if (status == Z_OK || status == Z_BUF_ERROR) return {};
      if (status == Z_STREAM_END) return {.stream_ended = true};
      return {.error = stream.msg ? stream.msg : zError(status)};
    });
  }
};

struct Bzip2 {
  static constexpr std::string_view name = "bzip2";
  bz_stream stream{};

  Bzip2() {
    if (BZ2_bzDecompressInit(&stream, 0, 0) != BZ_OK) throw std::bad_alloc();
  }
  ~Bzip2() { BZ2_bzDecompressEnd(&stream); }

  Step step(std::string_view in, std::span<char> out) {
    return run_codec(stream, in, out, [&]() -> Step {
      const int status = BZ2_bzDecompress(&stream);
      if (status < 0) return {.error = "the data or its checksum is wrong"};
      return {.stream_ended = status == BZ_STREAM_END};
    });
  }
};

struct Xz {
  static constexpr std::string_view name = "xz";
  lzma_stream stream{};

  Xz() {
    constexpr uint64_t memory = (1 << largest_window_bits) + (1 << 20);
    if (lzma_stream_decoder(&stream, memory, 0) != LZMA_OK) throw std::bad_alloc();
  }
  ~Xz() { lzma_end(&stream); }

  Step step(std::string_view in, std::span<char> out) {
    return run_codec(stream, in, out, [&]() -> Step {
      switch (lzma_code(&stream, LZMA_RUN)) {
        case LZMA_OK:
        case LZMA_BUF_ERROR: return {};
        case LZMA_STREAM_END: return {.stream_ended = true};
        case LZMA_MEMLIMIT_ERROR: return {.error = "its window passes the limit of 1 GiB"};
        default: return {.error = "the data or its checksum is wrong"};
      }
    });
  }
};

struct Zstd {
  static constexpr std::string_view name = "zstd";
  ZSTD_DCtx* context = ZSTD_createDCtx();

  Zstd() {
    if (!context) throw std::bad_alloc();
    ZSTD_DCtx_setParameter(context, ZSTD_d_windowLogMax, largest_window_bits);
  }
  ~Zstd() { ZSTD_freeDCtx(context); }

  Step step(std::string_view in, std::span<char> out) const {
    ZSTD_inBuffer from{in.data(), in.size(), 0};
    ZSTD_outBuffer to{out.data(), out.size(), 0};
    const size_t status = ZSTD_decompressStream(context, &to, &from);
    return {from.pos, to.pos, status == 0,
            ZSTD_isError(status) ? ZSTD_getErrorName(status) : nullptr};
  }
};

template <typename Codec>
class UnpackingSource final : public ByteSource {
 public:
  UnpackingSource(std::unique_ptr<ByteSource> packed, std::string name)
      : packed_(std::move(packed)), name_(std::move(name)) {}

 private:
  size_t produce(std::span<char> buffer, Job& job) override {
    constexpr size_t largest_step = 256 << 10;
    buffer = buffer.first(std::min(buffer.size(), largest_step));
    while (true) {
      job.check();
      const std::string_view in = packed_->peek(1, job);
      if (!codec_) {
        if (in.empty()) return 0;
        if (in[0] == '\0') {  // Padding may follow a stream.
          packed_->skip(std::min(in.find_first_not_of('\0'), in.size()));
          continue;
        }
        codec_.emplace();
      }
      const Step step = codec_->step(in, buffer);
      if (step.error) fail(step.error);
      packed_->skip(step.consumed);
      if (step.stream_ended) codec_.reset();
      if (step.produced > 0) return step.produced;
      if (in.empty() && codec_) fail("the archive is cut short");
    }
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw Error(Fault::syntax,
                fmt::format("{}: damaged or unreadable {} data: {}", name_, Codec::name, cause));
  }

  std::unique_ptr<ByteSource> packed_;
  std::string name_;
  std::optional<Codec> codec_;  ///< None between streams.
};

}  // namespace

std::unique_ptr<ByteSource> unpacked(std::unique_ptr<ByteSource> source, const std::string& name,
                                     Job& job) {
  const std::string_view head = source->peek(8, job);
  if (head.starts_with(Gzip::start)) {
    return std::make_unique<UnpackingSource<Gzip>>(std::move(source), name);
  }
  if (head.starts_with("BZh") && head.size() > 3 && head[3] >= '1' && head[3] <= '9') {
    return std::make_unique<UnpackingSource<Bzip2>>(std::move(source), name);
  }
  if (head.starts_with("\3757zXZ")) {
    return std::make_unique<UnpackingSource<Xz>>(std::move(source), name);
  }
  // pzstd starts with a skippable frame.
  if (head.starts_with("\x28\xB5\x2F\xFD") || head.starts_with("\x50\x2A\x4D\x18")) {
    return std::make_unique<UnpackingSource<Zstd>>(std::move(source), name);
  }
  return source;
}

bool gunzip(std::string data, const std::function<void(std::string_view)>& take) {
  if (!data.starts_with(Gzip::start)) return false;
  Job job;
  const auto content = unpacked(text_source(std::move(data)), "the body", job);
  try {
    for (std::string_view piece; !(piece = content->peek(1, job)).empty();) {
      take(piece);
      content->skip(piece.size());
    }
    return true;
  } catch (const Error& error) {
    if (error.fault() != Fault::syntax) throw;
    return false;
  }
}

}  // namespace ternion::store
