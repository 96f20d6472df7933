// Running a server: who may do what, stopping work, and stopping the server.
#include <fmt/core.h>

#include <boost/json/parse.hpp>
#include <csignal>
#include <deque>
#include <future>

#include "store/rdf/iri.h"
#include "tests/harness/fixture.h"
#include "tests/harness/loopback_server.h"
#include "tests/server/http/client.h"
#include "tests/support/catch.h"
#include "tests/support/process.h"

namespace ternion::tests {
namespace {

const std::string ask_nothing = query_target("ASK {}");
const std::string insert_one = "INSERT DATA { <s> <p> <o> }";

/// Every kind of request that changes the store.
std::vector<std::string> writes(const std::string& header) {
  return {request_text("POST", "/sparql", {header, update_type}, insert_one),
          request_text("POST", "/sparql", {header, form_type}, insert_one),
          request_text("POST", "/sparql", {header, form_type}, "query=" + insert_one),
          request_text("POST", "/sparql?update=" + percent_encode(insert_one), {header}),
          request_text("POST", "/store?default", {header, turtle_type}, "<s> <p> <o> ."),
          request_text("PUT", "/store/g", {header, turtle_type}, "<s> <p> <o> ."),
          request_text("DELETE", "/store", {header}),
          request_text("POST", "/samples/flights", {header})};
}

void check_all_refused(const TestServer& server, const std::string& header, int status) {
  for (const std::string& request : writes(header)) {
    CAPTURE(request);
    CHECK(server.exchange(request).status == status);
  }
  CHECK(server.quads() == 0);
}

uint16_t port_of(const ServerProcess& server) {
  return std::stoi(server.endpoint.substr(server.endpoint.rfind(':') + 1));
}

}  // namespace

TEST_CASE("a page of another origin can neither write nor read") {
  const TemporaryFolder backups;
  const TestServer server({.backup_dir = backups.path()});
  for (const std::string origin : {"http://other.test", "null", "http://localhost:1"}) {
    check_all_refused(server, "Origin: " + origin, 403);
    CHECK(server.send("POST", "/backup", {"Origin: " + origin}).status == 403);
    CHECK(server.send("DELETE", "/queries/1", {"Origin: " + origin}).status == 403);
    CHECK(server.get(ask_nothing, {"Origin: " + origin})
              .header("access-control-allow-origin")
              .empty());
  }
  CHECK(server.update(insert_one, {"Origin: http://localhost"}).status == 204);

  const std::string elsewhere = "Sec-Fetch-Site: cross-site";
  CHECK(server.get(ask_nothing, {elsewhere, "Sec-Fetch-Dest: image"}).status == 403);
  CHECK(server.get(ask_nothing, {elsewhere, "Sec-Fetch-Dest: document"}).status == 200);
}

TEST_CASE("the server answers only to its own names") {
  const TestServer server({.server_names = {"data.test"}});
  for (const std::string host : {"LocalHost:1", "127.0.0.1:7070", "[::1]:80", "data.test:443"}) {
    CHECK(server.get(ask_nothing, {"Host: " + host}).status == 200);
  }
  for (const std::string host : {"other.test", "localhost.other.test", "127.0.0.1.other.test",
                                 "localhost:1>", "localhost:1@other.test"}) {
    CHECK(server.get(ask_nothing, {"Host: " + host}).says("--server-name"));
  }
}

TEST_CASE("--cors opens the server to the origins that it names") {
  const std::string origin = "Origin: https://app.test";
  const HeaderLines asking = {origin, "Access-Control-Request-Method: POST"};
  CHECK(TestServer().send("OPTIONS", "/sparql", asking).status == 403);

  const TestServer listed({.cors_origins = {"https://app.test/"}});
  CHECK(listed.send("OPTIONS", "/sparql", asking).headers.contains("access-control-allow-headers"));
  CHECK(listed.update(insert_one, {origin, "Sec-Fetch-Site: cross-site"}).status == 204);
  CHECK(listed.update(insert_one, {origin + ".other.test"}).status == 403);
  const Reply error = listed.send("POST", "/sparql", {origin, form_type}, "query=oops");
  CHECK(error.status == 400);
  CHECK(error.header("access-control-allow-origin") == "https://app.test");

  const TestServer open({.cors_origins = {"*"}});
  const Reply read = open.get(ask_nothing, {origin, "Sec-Fetch-Site: cross-site"});
  CHECK(read.status == 200);
  CHECK(read.header("access-control-allow-origin") == "*");
  CHECK_FALSE(read.headers.contains("access-control-allow-credentials"));
  check_all_refused(open, origin, 403);

  CHECK(unless_it_says("takes an origin", [] {
          TestServer({.cors_origins = {"app.test"}});
        }).empty());
}

TEST_CASE("a read-only server refuses every write") {
  const TestServer server({.read_only = true});
  check_all_refused(server, "A: b", 403);
  CHECK(server.get(ask_nothing).status == 200);
}

TEST_CASE("beyond loopback a server needs credentials or to be read-only") {
  const TemporaryFolder folder;
  const std::string host = GENERATE("0.0.0.0", "::", "data.test", "");
  // The guard alone opens no socket.
  CHECK_THROWS_AS(http::Guard({.host = host}), Error);
  CHECK_THROWS_AS(http::Guard({.host = host, .read_only = true, .backup_dir = "b"}), Error);
  CHECK_NOTHROW(http::Guard({.host = host, .read_only = true}));
  CHECK_NOTHROW(http::Guard({.host = host, .credentials_file = folder.write("good", "a:b")}));
  for (const char* text : {"", "# a:b\n", "user:", "two words"}) {
    CHECK_THROWS_AS(http::Guard({.host = host, .credentials_file = folder.write("bad", text)}),
                    Error);
  }
}

TEST_CASE("credentials guard all data") {
  const TemporaryFolder folder;
  const TestServer server({.credentials_file = folder.write("c", "ada:pa:ss\r\n\ntoken-1\n")});
  for (const std::string wrong :
       {"", "Bearer", "Bearer token-", "Basic token-1", "Basic YWRhOnBh"}) {
    check_all_refused(server, "Authorization: " + wrong, 401);
  }
  for (const char* path : {"/sparql", "/store", "/queries", "/metrics", "/statistics"}) {
    CAPTURE(path);
    CHECK(server.get(path).headers.count("www-authenticate") == 2);
    CHECK(server.get(path, {"Authorization: Basic YWRhOnBhOnNz"}).status == 200);
    CHECK(server.get(path, {"Authorization: bearer token-1"}).status == 200);
  }
  CHECK(server.get("/health").status == 200);
  CHECK(server.get("/").status == 200);
}

TEST_CASE("LOAD and SERVICE reach only what the operator lists") {
  const TemporaryFolder folder;
  std::atomic<int> visits = 0;
  const LoopbackServer unlisted([&](const auto&) -> LoopbackServer::Reply {
    ++visits;
    return {};
  });
  const LoopbackServer listed([&](const auto& request) -> LoopbackServer::Reply {
    if (request.target == "/away") return {.status = 302, .location = unlisted.url()};
    return {.body = "<s> <p> 1 .", .media_type = "text/turtle"};
  });
  const std::string file = file_iri(folder.write("a.ttl", "<s> <p> 2 ."));
  const auto load = [](const TestServer& server, const std::string& iri) {
    return server.update("LOAD <" + iri + ">").status;
  };

  const TestServer closed;
  CHECK(load(closed, file) == 403);
  CHECK(load(closed, unlisted.url()) == 403);
  CHECK(closed.get(query_target("ASK { SERVICE <" + unlisted.url() + "> {} }")).status == 403);

  const TestServer open({.reach = {.hosts = {listed.host()}, .folders = {folder.path()}}});
  CHECK(load(open, file) == 204);
  CHECK(load(open, listed.url("/data")) == 204);
  CHECK(load(open, listed.url("/away")) == 403);
  CHECK(visits == 0);
}

TEST_CASE("an upload cannot name a file of the server as its context") {
  const TemporaryFolder folder;
  const std::string context = file_iri(folder.write("c.jsonld", R"({"@context": {}})"));
  const TestServer server;
  for (const std::string& name : {context, std::string("c.jsonld")}) {
    CHECK(server
              .send("PUT", "/store?graph=" + context, {"Content-Type: application/ld+json"},
                    R"({"@context": ")" + name + R"("})")
              .says("may read none"));
  }
}

TEST_CASE("a running query is listed, and stops", "[concurrent]") {
  const TestServer server({.max_running = 1});
  std::optional<Client> client(server.port());
  client->send(request_text("GET", query_target(endless_query())));
  server.await_running(1);
  const boost::json::value running = boost::json::parse(server.get("/queries").body).at(0);
  CHECK(running.at("text").as_string() == endless_query());
  CHECK(server.get(ask_nothing).status == 503);

  SECTION("when it is deleted") {
    CHECK(server.send("DELETE", fmt::format("/queries/{}", running.at("id").as_int64())).status ==
          204);
    CHECK(client->receive().says("cancelled"));
  }
  SECTION("when its client leaves") { client.reset(); }
  server.await_running(0);
  CHECK(server.get(ask_nothing).status == 200);
}

TEST_CASE("a request cannot raise the timeout, nor escape it by not reading") {
  const TestServer server({.timeout = Job::Seconds(0.3)});
  CHECK(server.get(query_target(endless_query()) + "&timeout=1000").says("after 0.3 s"));

  Client idle(server.port());
  idle.send(request_text("GET", query_target("SELECT * " + many_solutions(12))));
  idle.receive_head();
  CHECK_NOTHROW(server.await_running(0));
}

TEST_CASE("readers beside a writer see whole transactions", "[concurrent]") {
  const TestServer server;
  server.update("INSERT DATA { <a> <holds> 100 . <b> <holds> 0 }");
  std::atomic<bool> writing = true;
  const auto read = [&] {
    Client client(server.port());
    std::string sum = "?sum\n100\n";
    while (writing && sum == "?sum\n100\n") {
      client.send(request_text(
          "GET", query_target("SELECT (SUM(?n) AS ?sum) { ?s <holds> ?n }") + "&format=tsv"));
      sum = client.receive().body;
    }
    return sum;
  };
  std::array readers = {std::async(std::launch::async, read), std::async(std::launch::async, read)};
  for (int n = 1; n <= 40; ++n) {
    CHECK(server
              .update(
                  fmt::format("DELETE WHERE {{ ?s <holds> ?n }}; INSERT DATA {{ <a> <holds> {} }};"
                              "INSERT DATA {{ <b> <holds> {} }}",
                              100 - n, n))
              .status == 204);
  }
  writing = false;
  for (auto& reader : readers) CHECK(reader.get() == "?sum\n100\n");
}

TEST_CASE("/metrics counts requests and quads") {
  const TestServer server;
  Client client(server.port());
  client.send(request_text("POST", "/sparql", {update_type}, insert_one) +
              request_text("GET", "/nowhere") + request_text("GET", "/metrics"));
  client.receive();
  client.receive();
  const Reply metrics = client.receive();
  CHECK(metrics.says("\nternion_requests_total{code=\"404\"} 1\n"));
  CHECK(metrics.says("\nternion_request_duration_seconds_bucket{le=\"+Inf\"} 2\n"));
  CHECK(metrics.says("\nternion_quads 1\n"));
}

TEST_CASE("/backup writes a store that opens", "[concurrent]") {
  const TemporaryFolder folder;
  ServerProcess server({"--db", folder.path() / "db", "--backup-dir", folder.path() / "backups"});
  Client client(port_of(server));
  client.send(request_text("POST", "/sparql", {update_type}, insert_one) +
              request_text("POST", "/backup"));
  client.receive();
  const Reply reply = client.receive();
  REQUIRE(reply.status == 201);
  const std::string backup = reply.body.substr(0, reply.body.size() - 1);
  CHECK(Database::open(backup, {.read_only = true}).statistics().quads == 1);
}

TEST_CASE("the log has a line for a request, and no secret") {
  ServerProcess server({}, {.environment = {"TERNION_CREDENTIALS=s3cret"}});
  Client client(port_of(server));
  client.send(request_text("GET", ask_nothing + "&token=s3cret", {"Authorization: Bearer s3cret"}) +
              request_text("GET", "/\x1b[2J"));
  const std::string log = server.process.await_err(" 127.0.0.1 GET /%1B%5B2J 404 ");
  CHECK(log.find(" 127.0.0.1 GET /sparql 200 ") != std::string::npos);
  CHECK(log.find("s3cret") == std::string::npos);
}

TEST_CASE("SIGTERM lets a request finish, and a second signal cancels", "[concurrent]") {
  ServerProcess server({});
  Client idle(port_of(server));
  Client endless(port_of(server));
  Client uploading(port_of(server));
  endless.send(request_text("GET", query_target("SELECT * " + many_solutions(12))));
  Reply stream = endless.receive_head();
  uploading.send(request_text(
      "POST", "/sparql",
      {update_type, "Expect: 100-continue", fmt::format("Content-Length: {}", insert_one.size())}));
  REQUIRE(uploading.receive().status == 100);

  server.process.signal(SIGTERM);
  REQUIRE(idle.is_closed());
  Client late(port_of(server));
  late.send(request_text("GET", "/health"));
  CHECK(late.receive().status == 503);
  uploading.send(insert_one);
  CHECK(uploading.receive().status == 204);

  server.process.signal(SIGINT);
  CHECK(server.process.wait().status == 0);
  endless.receive_body(stream);
  CHECK_FALSE(stream.complete);
}

TEST_CASE("a burst of connections waits to be accepted", "[concurrent]") {
  const ServerProcess server({"--quiet"});
  server.process.signal(SIGSTOP);
  std::deque<Client> clients;
  for (int i = 0; i < 64; ++i) {
    clients.emplace_back(port_of(server)).send(request_text("GET", ask_nothing));
  }
  server.process.signal(SIGCONT);
  for (Client& client : clients) CHECK(client.receive().status == 200);
}

TEST_CASE("a log that nobody reads holds up neither requests nor the exit") {
  ServerProcess server({});
  Client client(port_of(server));
  for (int i = 0; i < 1000; ++i) {  // Far more than a pipe holds.
    client.send(request_text("GET", "/" + std::string(200, 'x')));
    REQUIRE(client.receive().status == 404);
  }
  server.process.signal(SIGTERM);
  CHECK(server.process.wait().status == 0);
}

}  // namespace ternion::tests
