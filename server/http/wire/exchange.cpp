#include "server/http/wire/exchange.h"

#include <fmt/core.h>

#include <charconv>

#include "server/http/wire/fields.h"
#include "server/http/wire/gzip.h"
#include "store/formats/bytes/unpack.h"
#include "store/text/ascii.h"

namespace ternion::http {
namespace {

constexpr size_t least_to_compress = 1024;
constexpr size_t max_parts = 1000;

/// cpp-httplib would collect a chunk's size line, or a part's headers, without end.
constexpr size_t max_framing = 64 << 10;

Refusal body_too_large(size_t limit) {
  return {413, fmt::format("the body is larger than {} bytes; see --max-body", limit)};
}

}  // namespace

Exchange::Exchange(Connection& connection, BodyLimits& limits, MemoryBudget& memory)
    : connection_(connection),
      bodies_(limits),
      memory_(memory, "the request and its answer"),
      sent_before_(connection.bytes_sent()) {}

bool Exchange::await(std::chrono::seconds patience) {
  try {
    std::optional<RequestHead> head = connection_.read_head(patience);
    if (!head) return false;
    head_ = std::move(*head);
  } catch (const Refusal& refusal) {
    // A stand-in takes the refusal down the one path that answers, logs and counts.
    head_ = {.target = "-", .text = "GET / HTTP/1.1\r\n\r\n"};
    body_unread_ = true;
    refuse(refusal);
  }
  started_ = std::chrono::steady_clock::now();
  return true;
}

void Exchange::refuse(const Refusal& refusal) {
  if (!refusal_) refusal_ = refusal;
  closing_ = true;
}

void Exchange::check() const {
  if (refusal_) throw Refusal(*refusal_);
}

void Exchange::adopt(httplib::Request& request) {
  request_ = &request;
  method_ = request.method;
  old_protocol_ = request.version == "HTTP/1.0";
  closing_ |= old_protocol_ || equals_ignoring_case(header("Connection"), "close");
  check_framing();
}

/// Where a proxy and this server could disagree on a body's end, it would pass for a request.
void Exchange::check_framing() {
  const size_t framings =
      request_->headers.count("Content-Length") + request_->headers.count("Transfer-Encoding");
  if (framings == 0) return;
  const std::string_view length = header("Content-Length");
  const auto [end, error] =
      std::from_chars(length.data(), length.data() + length.size(), declared_size_);
  const bool sized = error == std::errc() && end == length.data() + length.size();
  if (framings > 1 || !(sized || equals_ignoring_case(header("Transfer-Encoding"), "chunked"))) {
    refuse({400, "expected one Content-Length, or Transfer-Encoding: chunked"});
  }
  body_unread_ = !sized || declared_size_ > 0;
}

std::string_view Exchange::path() const {
  return std::string_view(head_.target).substr(0, head_.target.find('?'));
}

std::string_view Exchange::query() const {
  return std::string_view(head_.target).substr(std::min(path().size() + 1, head_.target.size()));
}

std::string_view Exchange::header(const char* name) const {
  if (!request_) return {};
  const auto found = request_->headers.find(name);
  return found == request_->headers.end() ? std::string_view() : found->second;
}

ssize_t Exchange::read(char* buffer, size_t size) {
  if (head_consumed_ < head_.text.size()) {
    const size_t count = head_.text.copy(buffer, size, head_consumed_);
    head_consumed_ += count;
    return count;
  }
  if (!reader_) return -1;  // A newer cpp-httplib would wait for a body that has been refused.
  const size_t count = framing_bytes_ > max_framing ? 0 : connection_.read(buffer, size);
  if (count == 0) return -1;  // At 0, cpp-httplib would take a cut line for a whole one.
  framing_bytes_ += count;
  last_bytes_ = size == 1 ? last_bytes_ << 8 | static_cast<uint8_t>(*buffer) : 0;
  return count;
}

ssize_t Exchange::write(const char* data, size_t size) {
  return connection_.write({data, size}) ? static_cast<ssize_t>(size) : -1;
}

std::string Exchange::read_body() {
  const std::string encoding = bare_value(header("Content-Encoding"));
  const bool packed = encoding == "gzip" || encoding == "x-gzip";
  if (packed) request_->headers.erase("Content-Encoding");
  if (request_->is_multipart_form_data()) throw Refusal(415, "expected a body of one part");

  std::string body;
  receive_body([&] {
    body.reserve(declared_size_);
    return (*reader_)([&](const char* data, size_t size) {
      hold(body, {data, size});
      return true;
    });
  });
  if (!packed) return body;

  bodies_.together.give_back(std::exchange(body_bytes_, 0));
  std::string content;
  if (!store::gunzip(std::move(body), [&](std::string_view piece) { hold(content, piece); })) {
    throw Refusal(400, "the gzip body is cut or corrupt");
  }
  return content;
}

std::vector<Part> Exchange::read_parts() {
  if (!request_->is_multipart_form_data()) throw Refusal(415, "expected multipart/form-data");
  std::vector<Part> parts;
  receive_body([&] {
    return (*reader_)(
        [&](const auto& part) {
          if (parts.size() == max_parts) {
            throw Refusal(413, fmt::format("the body has more than {} parts", max_parts));
          }
          parts.push_back({.file_name = part.filename, .content_type = part.content_type});
          return true;
        },
        [&](const char* data, size_t size) {
          hold(parts.back().content, {data, size});
          return true;
        });
  });
  return parts;
}

void Exchange::receive_body(const std::function<bool()>& run_reader) {
  // Without a length, cpp-httplib would read until the client closes.
  if (!body_unread_ || !reader_) return;
  if (declared_size_ > bodies_.each) throw body_too_large(bodies_.each);
  const std::string_view encoding = header("Content-Encoding");
  if (!encoding.empty() && encoding != "identity") {
    throw Refusal(415, "a body may be plain, or gzip if it is of one part");
  }
  // cpp-httplib also reports success at a chunk that does not end where its size says.
  constexpr uint32_t blank_line = 0x0D0A0D0A;
  if (!run_reader() || (declared_size_ == 0 && last_bytes_ != blank_line)) {
    throw Refusal(400, "the body is cut or malformed");
  }
  body_unread_ = false;
}

void Exchange::hold(std::string& body, std::string_view more) {
  if (body_bytes_ + more.size() > bodies_.each) throw body_too_large(bodies_.each);
  if (!bodies_.together.try_take(more.size())) {
    throw Refusal(503, "too many large bodies are arriving at once", {{"Retry-After", "1"}});
  }
  body_bytes_ += more.size();
  framing_bytes_ = 0;
  // A body that outgrows its buffer stands twice for a moment.
  const size_t moved = body.size() + more.size() > body.capacity() ? body.size() : 0;
  memory_.grow(more.size() + moved);
  body += more;
  if (moved != 0) memory_.resize(memory_.bytes() - moved);
}

void Exchange::answer(Application& application, httplib::Response& response,
                      const httplib::ContentReader* reader) {
  reader_ = reader;
  Response answer = application.answer(*this);
  reader_ = nullptr;
  connection_.discard_output();  // A "100 Continue" that was not needed.

  const Preferences encodings(header("Accept-Encoding"));
  const bool compress = encodings.of("gzip", encodings.of("*")) > 0 &&
                        (answer.stream || answer.body.size() >= least_to_compress);
  request_->headers.erase("Accept-Encoding");
  closing_ |= body_unread_;
  if (closing_) {
    request_->headers.erase("Connection");
    request_->set_header("Connection", "close");
  }

  outcome_.status = response.status = answer.status;
  for (const auto& [name, value] : answer.headers) response.set_header(name, value);
  if (compress) response.set_header("Content-Encoding", "gzip");
  if (method_ == "HEAD") response.set_header("Accept-Ranges", "none");
  if (answer.stream) {
    stream_ = std::move(answer.stream);
    send_stream(response, answer.content_type, compress);
  } else if (!answer.content_type.empty()) {
    response.set_header("Content-Type", answer.content_type);
    response.body = compress ? Gzip().compress(answer.body, true) : std::move(answer.body);
  }
}

void Exchange::fail(httplib::Response& response) {
  response.headers.clear();
  outcome_.status = response.status = 500;
  closing_ = true;
}

void Exchange::send_stream(httplib::Response& response, const std::string& content_type,
                           bool compress) {
  const auto provider = [this, compress](size_t, httplib::DataSink& sink) {
    connection_.keep_waiting = [this] {
      try {
        stream_->check();
        return true;
      } catch (const std::exception&) {
        return false;
      }
    };
    outcome_.cut_short = !pump(sink, compress);
    connection_.keep_waiting = nullptr;
    return !outcome_.cut_short;
  };
  if (old_protocol_) {
    response.set_content_provider(content_type, provider);
  } else {
    response.set_chunked_content_provider(content_type, provider);
  }
}

/// After a failure it sends the cause, for a person to read, and never the body's proper end.
bool Exchange::pump(httplib::DataSink& sink, bool compress) {
  std::optional<Gzip> gzip;
  const auto send = [&](std::string_view piece, bool last) {
    const std::string packed = gzip ? gzip->compress(piece, last) : std::string();
    if (gzip) piece = packed;
    // cpp-httplib takes an empty piece for the end.
    return piece.empty() || (sink.write(piece.data(), piece.size()) && connection_.flush());
  };
  try {
    if (compress) gzip.emplace();
    stream_->write([&](std::string_view piece) {
      if (!send(piece, false)) throw std::runtime_error("the client left");
    });
    if (!send({}, true)) return false;
    sink.done();
    return true;
  } catch (const std::exception& error) {
    // With gzip this stays in the compressor: a whole gzip stream could pass for a whole answer.
    send(fmt::format("\nerror: this answer is incomplete: {}\n", error.what()), false);
    return false;
  }
}

bool Exchange::finish(Application& application) {
  const bool parsed = std::exchange(request_, nullptr) != nullptr;
  stream_.reset();
  outcome_.cut_short |= !connection_.flush();
  memory_.release();
  outcome_.bytes_sent = connection_.bytes_sent() - sent_before_;
  outcome_.duration = std::chrono::steady_clock::now() - started_;
  application.finished(*this, outcome_);

  if (outcome_.cut_short && old_protocol_) {
    connection_.reset_on_close();
  } else if (body_unread_) {
    connection_.linger();
  }
  return parsed && !closing_ && !outcome_.cut_short;
}

}  // namespace ternion::http
