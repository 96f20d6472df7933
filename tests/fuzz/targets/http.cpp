// An HTTP request, from its bytes to its answer, without a socket.
#include <fmt/core.h>

#include "server/http/parameters.h"
#include "server/http/router.h"
#include "server/http/wire/gzip.h"
#include "server/http/wire/request_head.h"
#include "store/formats/bytes/unpack.h"
#include "store/rdf/iri.h"
#include "store/text/ascii.h"
#include "tests/fuzz/targets/checks.h"
#include "tests/fuzz/targets/sandbox.h"
#include "tests/fuzz/targets/targets.h"

namespace ternion::fuzz {
namespace {

struct ScannedHead {
  http::RequestHead head;
  size_t size = 0;  ///< Zero if the head has not ended, or is refused.
  int refusal = 0;

  std::string outcome() const {
    return fmt::format("{} {} {} {}", size, refusal, head.target, head.text);
  }
};

ScannedHead scan_head(std::string_view input, size_t step) {
  http::HeadScanner scanner;
  try {
    for (size_t known = 0; known < input.size();) {
      known += step;
      if (const size_t size = scanner.scan(input.substr(0, known))) return {scanner.take(), size};
    }
  } catch (const http::Refusal& refusal) {
    return {.refusal = refusal.status};
  }
  return {};
}

/// Stands in for the wire. All that follows the head is the body, or its one part.
class HeldRequest final : public http::Request {
 public:
  HeldRequest(const http::RequestHead& head, std::string_view body)
      : query_(head.target), headers_(head.text), body_(body) {
    path_ = take_until('?', query_);
    method_ = take_until(' ', headers_);
    take_until('\n', headers_);
  }

  std::string_view method() const override { return method_; }
  std::string_view path() const override { return path_; }
  std::string_view query() const override { return query_; }
  std::string_view client_address() const override { return "127.0.0.1"; }
  bool client_left() const override { return false; }
  void check() const override {}
  void reserve(size_t /*bytes*/) override {}
  std::string read_body() override { return std::string(body_); }

  std::vector<http::Part> read_parts() override {
    return {{std::string(header("Part-Name")), std::string(header("Part-Type")), read_body()}};
  }

  std::string_view header(const char* name) const override {
    for (std::string_view lines = headers_; !lines.empty();) {
      std::string_view line = take_until('\n', lines);
      if (equals_ignoring_case(take_until(':', line), name)) return trimmed(line);
    }
    return {};
  }

 private:
  std::string_view method_;
  std::string_view path_;
  std::string_view query_;
  std::string_view headers_;
  std::string_view body_;
};

void require_transparent_encodings(std::string_view text) {
  http::Parameters parameters;
  parameters.add_encoded(fmt::format("{0}=1&&{0}={0}", percent_encode(text)));
  require(parameters.all(text) == std::vector<std::string>{"1", std::string(text)},
          "a parameter decodes as it was encoded");

  store::gunzip(std::string(text), [](std::string_view) {});
  const std::string packed = http::Gzip().compress(text, true);
  std::string unpacked;
  require(
      store::gunzip(packed, [&](std::string_view piece) { unpacked += piece; }) && unpacked == text,
      "gzip unpacks what it packed");
  require(!store::gunzip(packed.substr(0, text.size() % packed.size()), [](std::string_view) {}),
          "a cut gzip body is refused");
}

void answer(http::Request& request) {
  static const http::ServerOptions options = {
      .timeout = sandbox_timeout, .cors_origins = {"http://e"}, .log_requests = false};
  static http::Site site = {.database = new_sandbox(),
                            .options = options,
                            .guard = http::Guard(options),
                            .activity = http::Activity(1)};
  static const uint64_t usual_quads = site.database.statistics().quads;
  if (site.database.statistics().quads != usual_quads) site.database = new_sandbox();

  http::Response response = http::Router(site).answer(request);
  require(response.status != 500, "no request is the server's fault: " + response.body);
  response.headers.emplace_back("Content-Type", response.content_type);
  for (const auto& [name, value] : response.headers) {
    require(value.find_first_of("\r\n") == std::string::npos, name + " stays on its line");
  }
  if (response.stream) refusal_of([&] { response.stream->write([](std::string_view) {}); });
}

}  // namespace

void try_http(std::string_view input) {
  const ScannedHead whole = scan_head(input, input.size());
  require_same(scan_head(input, 1 + input.size() % 13).outcome(), whole.outcome(),
               "a head in pieces reads as the whole does");
  if (whole.size == 0) return;
  const std::string_view body = input.substr(whole.size);
  if (!body.empty()) require_transparent_encodings(body);

  HeldRequest request(whole.head, body);
  if (may_reach_out(input) || may_reach_out(percent_decode(input))) return;
  if (request.path().starts_with("/samples")) return;  // They take long to load.
  answer(request);
}

}  // namespace ternion::fuzz
