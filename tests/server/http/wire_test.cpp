// HTTP itself: above all, the places where cpp-httplib alone would go wrong.
#include <fmt/core.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <deque>

#include "server/http/wire/connection.h"
#include "server/http/wire/gzip.h"
#include "server/http/wire/request_head.h"
#include "store/formats/bytes/unpack.h"
#include "store/rdf/iri.h"
#include "tests/harness/fixture.h"
#include "tests/server/http/client.h"
#include "tests/support/catch.h"

namespace ternion::tests {
namespace {

const std::string one_triple = "<http://e/s> <http://e/p> <http://e/o> .\n";
const std::string chunked = "Transfer-Encoding: chunked";
const std::string multipart_type = "Content-Type: multipart/form-data; boundary=B";

std::string chunk(std::string_view data) {
  return fmt::format("{:x}\r\n{}\r\n", data.size(), data);
}

std::string gzipped(std::string_view text) { return http::Gzip().compress(text, true); }

std::string gunzipped(const std::string& data) {
  std::string text;
  REQUIRE(store::gunzip(data, [&](std::string_view piece) { text += piece; }));
  return text;
}

std::string length_query(size_t size) {
  return fmt::format("SELECT (STRLEN('{}') AS ?n) {{}}", std::string(size, 'x'));
}

}  // namespace

TEST_CASE("http takes a long URL and a large form") {
  const TestServer server;
  CHECK(server.get(query_target(length_query(20'000)) + "&format=tsv").body == "?n\n20000\n");
  const std::string form = "format=tsv&query=" + percent_encode(length_query(10'000'000));
  CHECK(server.send("POST", "/sparql", {form_type}, form).body == "?n\n10000000\n");
}

TEST_CASE("http keeps raw ? and = in a value, and repeated parameters") {
  const TestServer server;
  CHECK(server.get("/sparql?format=tsv&query=SELECT+?x{BIND(1+AS+?x)FILTER(?x=1)}").body ==
        "?x\n1\n");
  CHECK(server.get("/sparql?query=ASK{}&query=ASK{}").says("more than once"));
  CHECK(server.get("http://localhost/health").status == 200);
}

TEST_CASE("http refuses a head that is malformed or past a limit") {
  const TestServer server;
  const auto [request, status] = GENERATE(table<std::string, int>({
      {"GET /" + std::string(http::max_request_line, 'x'), 414},
      {"GET / HTTP/1.1\r\nA: " + std::string(http::max_header_line, 'x'), 431},
      {request_text("GET", "/health", HeaderLines(http::max_headers, "A: b")), 431},
      {request_text("GET", "/health", HeaderLines(20, "A: " + std::string(4000, 'x'))), 431},
      {request_text("GET", "/health", {"A : b"}), 400},
      {request_text("BREW", "/health"), 501},
      {"nonsense\r\n", 400},
      {"\x16\x03\x01", 400},
      {request_text("POST", "/sparql", {update_type, chunked}, "0\r\n\r\n"), 400},
      {request_text("POST", "/sparql", {update_type, "Content-Length: 1x"}), 400},
      {request_text("POST", "/sparql", {update_type, "Transfer-Encoding: zip"}), 400},
  }));
  CAPTURE(request.substr(0, 80));
  Client client(server.port());
  client.send(request);
  const Reply reply = client.receive();
  CHECK(reply.status == status);
  CHECK(reply.body.size() > 20);
  CHECK(client.is_closed());
}

TEST_CASE("http caps a body, however it is framed or packed") {
  const TestServer server({.max_body = 1000});
  const std::string large = one_triple + std::string(100'000, ' ');
  const auto post = [&](const HeaderLines& headers, std::string_view rest) {
    return server.exchange(request_text("POST", "/store?default", headers).append(rest)).status;
  };
  CHECK(post({turtle_type, "Content-Length: 999999999999"}, "") == 413);
  CHECK(post({turtle_type, chunked}, chunk(large)) == 413);
  CHECK(post({turtle_type, chunked, "Content-Encoding: gzip"}, chunk(gzipped(large)) + chunk("")) ==
        413);
  CHECK(post({turtle_type, chunked}, "1;" + std::string(200'000, 'x')) == 400);
  CHECK(post({multipart_type, chunked}, chunk(std::string(200'000, 'x'))) == 400);
  CHECK(post({turtle_type, chunked, "Content-Encoding: br"}, chunk("x") + chunk("")) == 415);
  CHECK(server.quads() == 0);

  // What refused bodies held has been given back.
  for (int i = 0; i < 10; ++i) post({turtle_type, chunked}, chunk(large.substr(0, 900)) + "x\r\n");
  CHECK(server.send("POST", "/store?default", {turtle_type}, large.substr(0, 1000)).status == 204);
}

TEST_CASE("http loads nothing from a body that is cut") {
  const TestServer server;
  const std::string packed = gzipped(one_triple);
  const std::string head = request_text("POST", "/store?default", {turtle_type, chunked});
  const std::string request = GENERATE_COPY(
      request_text("POST", "/store?default", {turtle_type, "Content-Length: 999"}) + one_triple,
      head + chunk(one_triple),
      head + fmt::format("{0:x}\r\n{1}{1}", one_triple.size(), one_triple),
      request_text("POST", "/store?default", {turtle_type, "Content-Encoding: gzip"},
                   packed.substr(0, packed.size() - 4)));
  Client client(server.port());
  client.send(request);
  client.stop_sending();
  CHECK(client.receive().status == 400);
  CHECK(server.quads() == 0);
}

TEST_CASE("http takes chunks after 100 Continue, and gzip") {
  const TestServer server;
  Client client(server.port());
  client.send(
      request_text("PUT", "/store?default",
                   {turtle_type, chunked, "Expect: 100-continue", "Content-Encoding: gzip"}));
  REQUIRE(client.receive().status == 100);
  client.send(chunk(gzipped(one_triple)) + chunk(gzipped("<a> <b> <c> .")) + chunk(""));
  CHECK(client.receive().header("ternion-inserted") == "2");

  // A body that would be refused is not asked for.
  client.send(request_text("PUT", "/store?default", {chunked, "Expect: 100-continue"}));
  CHECK(client.receive().status == 415);
}

TEST_CASE("http never takes an unread body for a request") {
  const TestServer server;
  Client client(server.port());
  client.send(request_text("GET", "/health", {},
                           request_text("PUT", "/store?default", {turtle_type}, one_triple)));
  CHECK(client.receive().header("connection") == "close");
  CHECK(client.is_closed());
  CHECK(server.quads() == 0);
}

TEST_CASE("http survives a multipart header as long as they may be") {
  const TestServer server;
  const std::string body = fmt::format(
      "--B\r\nContent-Disposition: form-data; name=\"{}\"; "
      "filename=\"a.nt\"\r\n\r\n{}\r\n--B--\r\n",
      std::string(GENERATE(10, 3000, 8000, 30'000), 'x'), one_triple);
  const int status = server.send("POST", "/store?default", {multipart_type}, body).status;
  CHECK((status == 204 || (status == 400 && body.size() > 8192)));
  CHECK(server.send("POST", "/sparql", {multipart_type}, body).status == 415);
  CHECK(server.send("PUT", "/store?default", {multipart_type}, body).status == 415);
}

TEST_CASE("http keeps a connection for many requests, also pipelined") {
  const TestServer server;
  Client client(server.port());
  const std::string request = request_text("GET", query_target("ASK {}"));
  for (int i = 0; i < 100; ++i) {
    client.send(request + request);
    REQUIRE(client.receive().headers.contains("content-length"));
    REQUIRE(client.receive().says("true"));
  }
}

TEST_CASE("http serves beside idle clients, and says 503 past its connections", "[concurrent]") {
  const TestServer server({.max_connections = 100});
  std::deque<Client> idle;
  const auto connect = [&] {
    idle.emplace_back(server.port()).send(request_text("GET", "/health"));
    return idle.back().receive();
  };
  for (int i = 0; i < 100; ++i) REQUIRE(connect().status == 200);
  const Reply refused = connect();
  CHECK(refused.status == 503);
  CHECK(refused.header("retry-after") == "1");
}

TEST_CASE("http sends without delay") {
  const int descriptor = socket(AF_INET, SOCK_STREAM, 0);
  const std::atomic phase = http::Phase::serving;
  MemoryBudget memory(SIZE_MAX);
  const http::Connection connection(descriptor, phase, memory);
  int no_delay = 0;
  socklen_t size = sizeof no_delay;
  getsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &no_delay, &size);
  CHECK(no_delay != 0);
}

TEST_CASE("http puts no exception's text into a header") {
  struct Failing : http::Application {
    http::Response answer(http::Request&) override { throw std::logic_error("a secret"); }
    void finished(const http::Request&, const http::Outcome&) override {}
  } application;
  MemoryBudget memory(SIZE_MAX);
  const http::Listener listener({.host = "127.0.0.1", .max_connections = 1}, application, memory);
  Client client(listener.port());
  client.send(request_text("GET", "/"));
  const Reply reply = client.receive();
  CHECK(reply.status == 500);
  for (const auto& [name, value] : reply.headers) CHECK(value != "a secret");
}

TEST_CASE("http does not share its port") {
  const TestServer first;
  CHECK(unless_it_says("in use", [&] { TestServer({.port = first.port()}); }).empty());
}

TEST_CASE("http compresses with gzip only, and ignores Range and Upgrade") {
  const TestServer server;
  const std::string target = query_target("SELECT * " + many_solutions(GENERATE(2, 4)));
  const Reply plain = server.get(target);
  REQUIRE(plain.complete);

  const Reply packed = server.get(target, {"Accept-Encoding: br, gzip"});
  CHECK(packed.header("content-encoding") == "gzip");
  CHECK(gunzipped(packed.body).size() == plain.body.size());
  CHECK(packed.body.size() < plain.body.size() / 5);

  for (const char* header : {"Accept-Encoding: br", "Accept-Encoding: gzip;q=0", "Range: bytes=0-9",
                             "Range: junk", "Upgrade: h2c"}) {
    CAPTURE(header);
    const Reply reply = server.get(target + "&format=csv", {header});
    CHECK(reply.status == 200);
    CHECK(reply.body.starts_with("a,b"));
    CHECK(reply.body.size() > 500);
  }
}

TEST_CASE("http streams every row, to HTTP/1.0 without chunks", "[concurrent]") {
  const TestServer server;
  const std::string target = query_target("SELECT * " + many_solutions(5)) + "&format=csv";
  const Reply modern = server.get(target);
  const Reply old = server.exchange("GET " + target + " HTTP/1.0\r\n\r\n");
  CHECK(modern.header("transfer-encoding") == "chunked");
  CHECK(old.header("transfer-encoding").empty());
  for (const Reply& reply : {modern, old}) {
    CHECK(reply.complete);
    CHECK(std::ranges::count(reply.body, '\n') == 100'001);
  }
}

TEST_CASE("a late failure never looks like a whole answer") {
  const TestServer server;
  const std::string version = GENERATE("1.1", "1.0");
  Client client(server.port());
  client.send(fmt::format("GET {}&format=csv HTTP/{}\r\n\r\n",
                          query_target("SELECT * " + many_solutions(12)), version));
  Reply reply = client.receive_head();
  REQUIRE(reply.status == 200);
  REQUIRE(server.send("DELETE", "/queries/1").status == 204);
  client.receive_body(reply);
  CHECK_FALSE(reply.complete);
  server.await_running(0);
  CHECK(server.get("/metrics").says("\nternion_cut_answers_total 1\n"));
}

}  // namespace ternion::tests
