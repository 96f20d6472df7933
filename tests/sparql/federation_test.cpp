// Every request here goes to a server that the test itself starts on loopback.
#include <atomic>
#include <future>

#include "sparql/library/endpoint.h"
#include "store/rdf/iri.h"
#include "tests/harness/fixture.h"
#include "tests/harness/loopback_server.h"
#include "tests/support/catch.h"

namespace ternion::tests {
namespace {

using Reply = LoopbackServer::Reply;
using Request = LoopbackServer::Request;

LoopbackServer::Handler always(const Reply& reply) {
  return [reply](const Request&) { return reply; };
}

std::string service_query(const LoopbackServer& server, const std::string& keywords = "SERVICE") {
  return "SELECT ?x { " + keywords + " <" + server.url() + "> { ?x ?p ?o } }";
}

Reply json_binding(const std::string& term) {
  return {R"({"head":{"vars":["x"]},"results":{"bindings":[{"x":)" + term + "}]}}",
          "application/sparql-results+json; charset=utf-8"};
}

}  // namespace

TEST_CASE("federation: SERVICE joins remote solutions with local ones") {
  Fixture remote(":a :age 30 ; :says <<( _:n :p 'x'@en--ltr )>> ; :knows _:n . :b :age 40 .");
  const LoopbackServer server(
      answering_from(remote.database, remote.options, GENERATE("json", "xml")));
  Fixture local(":a :name 'A' ; :knows [] .");
  local.options.reach = {.hosts = {server.host()}, .mirrors = {{"http://e/far", server.url()}}};

  CHECK(local.text("SELECT ?name ?age { ?s :name ?name SERVICE :far { ?s :age ?age } }") ==
        "?name\t?age\n\"A\"\t30\n");
  CHECK(local.text("ASK { ?s :knows ?n SERVICE :far { ?s :knows ?n } }") == "false\n");
  local.update("CLEAR ALL ; INSERT { ?s ?p ?o } WHERE { SERVICE :far { ?s ?p ?o } }");
  CHECK(difference(table_of(local.dump()), table_of(remote.dump())) == nothing);
}

TEST_CASE("federation: an endpoint's variable is seen however deep the SERVICE stands") {
  Fixture remote(":a :age 30 .");
  const LoopbackServer server(answering_from(remote.database, remote.options));
  Fixture local(":a :asks <" + server.url() + "> ; :name 'A' .");
  local.options.reach.hosts = {server.host()};
  const std::string pattern =
      GENERATE("?s :asks ?u OPTIONAL { ?s :name ?n OPTIONAL { SERVICE ?u { ?s :age ?age } } }",
               "?s :asks ?u OPTIONAL { OPTIONAL { OPTIONAL { SERVICE ?u { ?s :age ?age } } } }",
               "?s :asks ?u { OPTIONAL { SERVICE ?u { ?s :age ?age } } FILTER(!BOUND(?u)) }",
               "{ SERVICE ?u { ?s :age ?age } } UNION { FILTER(false) } ?s :asks ?u");
  CHECK(local.text("SELECT ?age { " + pattern + " }") == "?age\n30\n");
}

TEST_CASE("federation: the IRIs at hand narrow a SERVICE where the answer stays the same") {
  Fixture remote(":a :age 30 ; :knows _:x ; :name 'A' . :b :age 40 ; :knows _:x . :c :age 50 .");
  const auto answer = answering_from(remote.database, remote.options);
  std::atomic<int> narrowed = 0;
  std::atomic<int> whole = 0;
  std::atomic<bool> knows_values = true;
  const LoopbackServer server([&](const Request& request) -> Reply {
    const bool has_values = request.query.find("VALUES") != std::string::npos;
    ++(has_values ? narrowed : whole);
    return has_values && !knows_values ? Reply{.status = 400} : answer(request);
  });
  Fixture local(":a :name 'A', 'Aa' . :b :name 'B' .");
  local.options.reach = {.hosts = {server.host()}, .mirrors = {{"http://e/far", server.url()}}};
  const auto outcome = [&](const std::string& value, const std::string& pattern) {
    const std::string text = local.text("SELECT (" + value + " AS ?v) { " + pattern + " }");
    return text.substr(3, text.size() - 4) + " after " + std::to_string(narrowed.exchange(0)) +
           '+' + std::to_string(whole.exchange(0));
  };

  const std::string ages = "?s :name ?n SERVICE :far { ?s :age ?age }";
  CHECK(outcome("SUM(?age)", ages) == "100 after 1+0");
  CHECK(outcome("SUM(?age)", "?s :name ?n OPTIONAL { SERVICE :far { ?s :age ?age } }") ==
        "100 after 1+0");
  CHECK(outcome(
            "COUNT(*)",
            "?s :name [] SERVICE :far { ?t :age ?age OPTIONAL { ?t :name ?m BIND(?t AS ?s) } }") ==
        "8 after 1+0");
  CHECK(outcome("COUNT(*)", "?s :name ?n SERVICE :far { ?t :name ?n }") == "1 after 0+1");
  CHECK(outcome("COUNT(DISTINCT ?x)", "?s :name ?n SERVICE :far { ?s :knows ?x }") ==
        "1 after 1+1");
  knows_values = false;
  CHECK(outcome("SUM(?age)", ages) == "100 after 1+1");
}

TEST_CASE("federation: a failed SERVICE is an error unless it is SILENT") {
  const auto [reply, words] = GENERATE(table<Reply, std::string>({
      {{"out of order\x1b\n", "text/plain", 503}, "status 503: out of order"},
      {{"<html/>", "text/html"}, "text/html"},
      {{R"({"head":{"vars":[]},"results":{"bindings":[)", "application/json"}, "no SPARQL result"},
      {{R"({"head":{"vars":[]},"results":{"bindings":[]}})", "application/json", 200, "", true},
       "broke off"},
      {{R"({"boolean":true})", "application/json"}, "boolean"},
      {{std::string(5000, '['), "application/json"}, "too deep"},
      {{"<sparql><head></sparql>", "application/xml"}, "mismatched"},
      {{"<other/>", "application/xml"}, "neither"},
      {json_binding(R"({"type":"literal","value":"","xml:lang":"e n"})"), "language tag"},
      {json_binding(R"({"type":"uri"})"), "\"value\" is missing"},
      {{"", "text/plain", 307, "/sparql"}, "redirects"},
      {{"", "text/plain", 307, "file:///data.ttl"}, "not an http"},
  }));
  const LoopbackServer server(always(reply));
  Fixture local;
  local.options.reach.hosts = {server.host()};
  CHECK(unless_it_says(words, [&] { local.text(service_query(server)); }) == nothing);
  CHECK(local.text(service_query(server, "SERVICE SILENT")) == "?x\n\n");
  CHECK(local.job.notices().size() == 1);
}

TEST_CASE("federation: remote terms are made fit for every syntax") {
  const auto [term, expected] = GENERATE(table<std::string, std::string>({
      {R"({"type":"uri","value":"http://e/a b>"})", "<http://e/a%20b%3E>"},
      {R"({"type":"bnode","value":"nodeID://1"})", "_:nodeID_3A_2F_2F1"},
      {R"({"type":"typed-literal","value":"1","datatype":"http://www.w3.org/2001/XMLSchema#integer"})",
       "1"},
  }));
  const LoopbackServer server(always(json_binding(term)));
  Job job;
  CHECK(text_of(Endpoint(server.url()).query("SELECT * {}", job), "tsv") ==
        "?x\n" + expected + '\n');
}

TEST_CASE("federation: only listed hosts are reached, after a redirect too") {
  std::atomic<int> visits = 0;
  const LoopbackServer target([&](const Request&) -> Reply {
    ++visits;
    return {"<a> <http://e/p> 1 .", "text/turtle"};
  });
  const LoopbackServer front(always({.status = 302, .location = target.url("/data/doc")}));
  Fixture local;
  const std::string load = "LOAD <" + front.url() + "> INTO GRAPH :g";

  CHECK(error_of([&] { local.text(service_query(target)); }).fault() == Fault::forbidden);
  CHECK(error_of([&] { local.update(load); }).fault() == Fault::forbidden);
  local.options.reach.hosts = {front.host()};
  CHECK(unless_it_says(target.host(), [&] { local.update(load); }) == nothing);
  CHECK(visits == 0);

  local.options.reach.hosts.push_back(target.host());
  local.update(load);
  CHECK(local.difference_from(":g { <" + target.url("/data/a") + "> :p 1 }") == nothing);
}

TEST_CASE("federation: LOAD takes only a whole answer") {
  using namespace std::string_literals;
  // A stored block of gzip that holds one triple, and then an empty last block and the checksum.
  const std::string cut = "\x1F\x8B\x08\0\0\0\0\0\0\x03\0\x14\0\xEB\xFF<x:a> <x:p> <x:o> .\n"s;
  const std::string whole = cut + "\x01\0\0\xFF\xFF\x60\x22\xE4\x7E\x14\0\0\0"s;
  const auto load = [](const std::string& body, int status) {
    const LoopbackServer server(always({.body = body,
                                        .media_type = "application/n-triples",
                                        .status = status,
                                        .encoding = "gzip"}));
    Fixture local;
    local.options.reach.hosts = {server.host()};
    local.update("LOAD <" + server.url() + ">");
    return local.database.statistics().quads;
  };
  CHECK(load(whole + whole, 200) == 1);
  CHECK(unless_it_says("no whole gzip stream", [&] { load(cut, 200); }) == nothing);
  CHECK(unless_it_says("status 206", [&] { load(whole, 206); }) == nothing);
}

TEST_CASE("federation: LOAD reads files only under listed folders") {
  const TemporaryFolder folder;
  const auto open = folder.path() / "open";
  const auto outside = folder.write("open-not/b.ttl", "<http://e/b> <http://e/p> 2 .");
  folder.write("open/a b.ttl", "<http://e/a> <http://e/p> 1 .");
  folder.write("open/cut.ttl", "<http://e/c> <http://e/p> 3 . <http://e/c>");
  std::filesystem::create_symlink(outside, open / "link.ttl");
  Fixture local;
  const auto fault_of = [&](const std::string& name) {
    return error_of([&] { local.update("LOAD <" + file_iri(open) + name + ">"); }).fault();
  };

  CHECK(fault_of("/a%20b.ttl") == Fault::forbidden);
  local.options.reach.folders = {open};
  for (const char* name : {"-not/b.ttl", "/../open-not/b.ttl", "/%2E%2E/open-not/b.ttl",
                           "/link.ttl", "/../absent.ttl"}) {
    INFO(name);
    CHECK(fault_of(name) == Fault::forbidden);
  }
  CHECK(fault_of("/absent.ttl") == Fault::not_found);
  CHECK(fault_of("/absent/../link.ttl") == Fault::forbidden);
  CHECK(fault_of("/cut.ttl") == Fault::syntax);
  local.options.base = file_iri(open) + '/';
  local.update("LOAD SILENT <cut.ttl> ; LOAD SILENT <a%20b.ttl> INTO GRAPH :g");
  CHECK(local.difference_from(":g { :a :p 1 }") == nothing);
}

TEST_CASE("federation: a relative IRI without a base is refused as such") {
  Fixture local;
  CHECK(unless_it_says("<a.ttl> is a relative", [&] { local.update("LOAD <a.ttl>"); }) == nothing);
  CHECK(unless_it_says("<b> is a relative", [&] { local.text("ASK { SERVICE <b> {} }"); }) ==
        nothing);
}

TEST_CASE("federation: a server that stays silent holds nothing up", "[concurrent]") {
  std::promise<void> release;
  const std::shared_future<void> released = release.get_future();
  Fixture local;
  std::atomic<bool> cancels = false;
  const LoopbackServer server([&](const Request&) {
    if (cancels) local.job.cancel();
    released.wait_for(std::chrono::seconds(30));
    return json_binding(R"({"type":"literal","value":"late"})");
  });
  local.options.reach.hosts = {server.host()};

  SECTION("past our patience") {
    local.options.reach.patience = std::chrono::milliseconds(30);
    CHECK(unless_it_says("in time", [&] { local.text(service_query(server)); }) == nothing);
  }
  SECTION("past the cancellation of even a SILENT request") {
    cancels = true;
    CHECK(error_of([&] { local.text(service_query(server, "SERVICE SILENT")); }).fault() ==
          Fault::cancelled);
  }
  release.set_value();
}

TEST_CASE("federation: an answer counts against the memory limit") {
  const LoopbackServer server(
      always({std::string(40 << 20, ' '), "application/sparql-results+json"}));
  Fixture local({}, {.memory_limit = 64 << 20});
  local.options.reach.hosts = {server.host()};
  const size_t before = local.database.memory_used();
  CHECK(error_of([&] { local.text(service_query(server)); }).fault() == Fault::limit);
  CHECK(local.database.memory_used() <= before);
}

TEST_CASE("federation: an endpoint gives results like a database's") {
  Fixture remote(":a :p 1, [] .");
  Job job;
  const LoopbackServer solutions(answering_from(remote.database, remote.options));
  const LoopbackServer graphs(answering_from(remote.database, remote.options, "turtle"));
  CHECK(Endpoint(solutions.url()).query("ASK { :a :p 1 }", job).boolean());
  CHECK(!Endpoint(solutions.url()).query("ASK { :a :p 2 }", job).boolean());
  CHECK(difference(table_of(Endpoint(graphs.url()).query("DESCRIBE :a", job)),
                   table_of(remote.dump())) == nothing);
  CHECK(unless_it_says("query:1:", [&] { Endpoint(solutions.url()).query("SELEKT", job); }) ==
        nothing);
}

TEST_CASE("federation: credentials stay with their origin") {
  const LoopbackServer echo([](const Request& request) -> Reply {
    if (request.target == "/moved") return {.status = 303, .location = "/here"};
    return {request.method + ' ' + request.target + ' ' + request.authorization};
  });
  const LoopbackServer other(always({.status = 307, .location = echo.url("/a?b=c")}));
  Job job;
  CHECK(Endpoint(echo.url(), "Bearer x").send("GET", "moved", "", "", job) == "GET /here Bearer x");
  CHECK(unless_it_says("rather than say", [&] { Endpoint(echo.url("/moved")).update("", job); }) ==
        nothing);
  CHECK(Endpoint("http://u:p@" + echo.host()).update("", job) == "POST / Basic dTpw");
  CHECK(Endpoint(other.url(), "Bearer x").update("", job) == "POST /a?b=c ");
}

}  // namespace ternion::tests
