#include <fmt/core.h>

#include <cmath>

#include "sparql/ternion.h"
#include "tests/harness/fixture.h"
#include "tests/support/catch.h"

namespace ternion::tests {
namespace {

/// `subjects` subjects, each with a number and a link, in ten graphs and the default graph.
std::string many_quads(int subjects) {
  std::string trig;
  for (int i = 0; i < subjects; ++i) {
    trig +=
        fmt::format(":s{0} :n {0} . :g{1} {{ :s{0} :to :s{2} }}\n", i, i % 10, i * 7 % subjects);
  }
  return trig;
}

}  // namespace

TEST_CASE("library: a file that calls the default base ':' leaves that prefix to the others") {
  Fixture fixture(":a :p 1 .");
  fixture.load("PREFIX : <http://ternion.invalid/> :a :p 2 .");
  CHECK(fixture.database.prefixes().at("") == "http://e/");
}

TEST_CASE("library: a loop reads each row once, and outlives its database") {
  static_assert(std::ranges::input_range<Result>);
  constexpr int subjects = 10'000;
  Result result = Fixture(many_quads(subjects))
                      .database.query("SELECT ?s ?n ?none { ?s <http://e/n> ?n } ORDER BY ?n");
  int64_t expected = 0;
  bool in_order = true;
  const auto read_up_to = [&](int64_t end) {
    for (const auto& row : result) {
      in_order = in_order && as_integer(row["n"]) == expected && !row["none"] &&
                 row[0].value() == fmt::format("http://e/s{}", expected);
      if (++expected == end) break;
    }
  };
  for (const int64_t end : {1, 4096, 4097, subjects + 1}) {
    read_up_to(end);
    CHECK(result.rows_read() == static_cast<uint64_t>(expected));
  }
  CHECK(in_order);
  CHECK(expected == subjects);
}

TEST_CASE("library: the rows that a loop leaves are written as a whole document") {
  const Database database = Database::in_memory();
  Result result = database.query("SELECT ?name { VALUES ?name { 1 2 3 } }");
  const Result::Row row = *result.begin();
  CHECK(unless_it_says("did you mean name?", [&] { row["nmae"]; }) == nothing);
  CHECK(unless_it_says("no column 1", [&] { row[1]; }) == nothing);
  const std::string rest = text_of(std::move(result), "json");
  CHECK(rest == text_of(database.query("SELECT ?name { VALUES ?name { 2 3 } }"), "json"));
}

TEST_CASE("library: the long rows that a loop leaves know how many came before them") {
  const Database database = Database::in_memory({.memory_limit = 64 << 20});
  Result result = database.query(fmt::format(
      "SELECT * {{ VALUES ?n {{ 0 1 2 3 4 }} BIND('{}' AS ?long) }}", std::string(20'000, 'x')));
  result.begin();
  int stretches = 0;
  for (; const Rows* rows = result.next(); ++stretches) {
    CHECK(as_integer((*rows)[0][0]) == static_cast<int64_t>(rows->first));
  }
  CHECK(stretches > 1);
}

TEST_CASE("library: literals as C++ values") {
  const auto typed = [](const char* text, const std::string& type) {
    return Term::typed(text, "http://www.w3.org/2001/XMLSchema#" + type);
  };
  CHECK(as_double(typed("1.5", "decimal")) == 1.5);
  CHECK(as_double(typed("-INF", "float")) == -HUGE_VAL);
  CHECK(as_integer(typed("+07", "byte")) == 7);
  CHECK(as_boolean(typed("0", "boolean")) == false);
  CHECK_FALSE(as_double(Term::string("1")));
  CHECK_FALSE(as_double({}));
  CHECK_FALSE(as_integer(typed("300", "byte")));
  CHECK_FALSE(as_integer(typed("+-1", "integer")));
  CHECK_FALSE(as_integer(typed("9223372036854775808", "integer")));
  CHECK_FALSE(as_boolean(typed("yes", "boolean")));
}

TEST_CASE("library: documents are read together with a store that goes its own way") {
  const TemporaryFolder folder;
  const auto document = [](const std::string& trig) {
    return std::vector<Document>{{"a.trig", "PREFIX : <http://e/> " + trig}};
  };
  Job job;
  Database base = Database::open(folder.path() / "db", {.memory_limit = 64 << 20});
  base.load(document(many_quads(300)));
  Database both = base.with(document(many_quads(900)), {}, job);
  base.load(document(":later :n -1 ."));

  Fixture expected(many_quads(300) + many_quads(900));
  CHECK(difference(table_of(both.dump({}, job)), table_of(expected.dump())) == nothing);
  CHECK(base.statistics(0).quads == 601);
  CHECK(error_of([&] { both.update("CLEAR ALL"); }).fault() == Fault::forbidden);
  base.check(job);
  both.check(job);
  both.backup(folder.path() / "copy", job);
  CHECK(Database::open(folder.path() / "copy").statistics(0).quads == both.statistics(0).quads);
}

TEST_CASE("library: CONSTRUCT and DESCRIBE") {
  Fixture fixture(R"(
    :a :p 1, 2 ; :home [ :in [ :name "x" ] ] ; :knows :b {| :since 2001 |} .
    :b :p 1 ; :loop _:c . _:c :loop _:c .
    :g { :a :p 1, 3 }  :h { :a :p 1 })");
  const auto [query, expected] = GENERATE(table<const char*, const char*>({
      {"CONSTRUCT { ?s a :T . ?s a :T } { ?s :p ?o }", ":a a :T . :b a :T ."},
      {"CONSTRUCT { ?o :p ?s . ?s ?o 1 . ?s :q ?none } { ?s :p ?o }", ""},
      {"CONSTRUCT { _:n :of ?s ; :is ?o } { ?s :p ?o FILTER(?o = 1) }",
       "[] :of :a ; :is 1 . [] :of :b ; :is 1 ."},
      {"CONSTRUCT { :x :says <<( ?s :p ?o )>>, <<( ?o :p ?s )>> } { ?s :p ?o FILTER(?o = 2) }",
       ":x :says <<( :a :p 2 )>> ."},
      {"DESCRIBE :b :absent", ":b :p 1 ; :loop _:c . _:c :loop _:c ."},
      {"DESCRIBE ?s { ?s :knows ?o ; :p ?n }",
       R"(:a :p 1, 2 ; :home [ :in [ :name "x" ] ] ; :knows :b {| :since 2001 |} .)"},
      {"DESCRIBE :a FROM :g FROM :h", ":a :p 1, 3 ."},
  }));
  INFO(query);
  CHECK(difference(table_of(fixture.query(query)), Fixture::quads(expected)) == nothing);
}

TEST_CASE("library: a query that misses data in named graphs gets a notice") {
  const auto [query, noticed] = GENERATE(table<const char*, bool>({
      {"SELECT * { ?s ?p ?o }", true},
      {"SELECT (COUNT(*) AS ?n) { ?s ?p ?o }", true},
      {"ASK { ?s :p+ ?o }", true},
      {"DESCRIBE :a", true},
      {"SELECT * FROM :g { ?s :absent ?o }", false},
      {"SELECT * { GRAPH ?g { ?s :absent ?o } }", false},
      {"SELECT * { { ?s ?p ?o } UNION { GRAPH ?g { ?s ?p ?o } } }", false},
      {"SELECT * { FILTER(false) }", false},
      {"SELECT * FROM :misspelt { ?s ?p ?o }", true},
      {"SELECT * FROM NAMED :misspelt { GRAPH ?g { ?s ?p ?o } }", true},
  }));
  INFO(query);
  Fixture fixture(":g { :a :p :b }");
  table_of(fixture.query(query));
  CHECK(fixture.job.notices().size() == (noticed ? 1 : 0));
}

TEST_CASE("library: a request's graphs replace the query's") {
  Fixture fixture(":a :p 0 . :g { :a :p 1 }");
  fixture.load(":a :p 2 .", {.graph = "two"});
  CHECK(fixture.text("SELECT ?o FROM <two> { ?s ?p ?o }") == "?o\n2\n");
  fixture.options.default_graphs = {"http://e/g"};
  CHECK(fixture.text("SELECT ?o FROM <two> { ?s ?p ?o }") == "?o\n1\n");
  CHECK(unless_it_says("USING or WITH", [&] {
          fixture.update("WITH :g DELETE { ?s ?p ?o } WHERE { ?s ?p ?o }");
        }) == nothing);
  fixture.options.default_graphs = {"not an IRI"};
  CHECK(unless_it_says("\"not an IRI\" is not an IRI", [&] { fixture.query("ASK {}"); }) ==
        nothing);
}

TEST_CASE("library: a result keeps its snapshot and its store") {
  Job job;
  std::optional<Result> result;
  {
    Fixture fixture(":a :p 1 .");
    result = fixture.database.query("SELECT ?o { ?s ?p ?o }", {}, job);
    fixture.update("CLEAR ALL");
  }
  CHECK(text_of(std::move(*result), "tsv") == "?o\n1\n");
}

TEST_CASE("library: large results come whole and in order", "[concurrent]") {
  constexpr int count = 150'000;
  Fixture fixture(many_quads(count));
  std::string expected = "?n\n";
  for (int i = 0; i < count; ++i) expected += std::to_string(i) + '\n';
  const std::string query = "SELECT ?n { ?s :n ?n } ORDER BY ?n";

  Result started = fixture.query(query);
  CHECK(!started.prefetch(5000));
  const std::string written = text_of(std::move(started), "tsv");
  CHECK((written == expected));

  Fixture copy({}, {.threads = 1});
  CHECK((fixture.text(query) == expected));
  const std::string dump = text_of(fixture.dump(), "trig");
  CHECK(std::ranges::count(dump, '\n') < 2 * count + 1000);
  CHECK(copy.database.load({{"dump.trig", dump}}, {}, copy.job).inserted == 2 * count);
  CHECK(copy.text("ASK { :s3 :n 3 GRAPH :g3 { :s3 :to :s21 } }") == "true\n");

  size_t pieces = 0;
  Result result = fixture.query(query);
  const auto cancel_late = [&](std::string_view piece) {
    CHECK(piece != "end");
    if (++pieces == 6) fixture.job.cancel();
  };
  const Layout layout = {.body = [](const Rows&, std::string& out) { out += "rows"; },
                         .tail = "end"};
  CHECK(error_of([&] { result.write(layout, cancel_late); }).fault() == Fault::cancelled);
  CHECK(error_of([&] { result.next(); }).fault() == Fault::cancelled);
}

TEST_CASE("library: dump and statistics") {
  Fixture fixture(":a :p 1 . :g { :a :p 2 ; :q 3 }");
  CHECK(text_of(fixture.dump(""), "turtle") == "@prefix : <http://e/> .\n\n:a :p 1 .\n");
  CHECK(difference(table_of(fixture.dump("http://e/g")), Fixture::quads(":a :p 2 ; :q 3 .")) ==
        nothing);
  CHECK(error_of([&] { fixture.dump("absent"); }).fault() == Fault::not_found);
  CHECK(unless_it_says("use nquads, trig, jsonld", [&] { text_of(fixture.dump(), "turtle"); }) ==
        nothing);

  const Statistics statistics = fixture.database.statistics();
  CHECK(statistics.quads == 3);
  REQUIRE(statistics.graphs.size() == 2);
  CHECK(statistics.graphs[0].name == Term::iri("http://e/g"));
  CHECK(statistics.graphs[0].quads == 2);
  CHECK(!statistics.graphs[1].name);
  REQUIRE(fixture.database.statistics(1).predicates.size() == 1);
  CHECK(fixture.database.statistics(1).predicates[0].name == Term::iri("http://e/p"));
}

TEST_CASE("library: load") {
  Fixture fixture(":old :p 0 . :g { :old :p 0 }");
  const TemporaryFolder folder;
  const auto good = folder.write("in/a.nt", "_:x <http://e/p> \"1\" .\n");
  folder.write("in/deep/b.ttl", "_:x <http://e/p> '1' .");
  folder.write("in/notes.md", "Not RDF");
  folder.write("in/.hidden/c.ttl", "Not RDF");
  const auto bad = folder.write("bad.ttl", "<http://e/a> a <http://e/T> .\n<http://e/a> oops .\n");
  const auto load = [&](std::vector<Document> documents, const LoadOptions& options = {}) {
    return fixture.database.load(std::move(documents), options, fixture.job);
  };
  using Replace = LoadOptions::Replace;

  SECTION("a folder, whose files each have their own blank nodes") {
    std::filesystem::create_symlink("deep", folder.path() / "in/link");
    CHECK(load({{folder.path() / "in"}}, {.replace = Replace::everything}).inserted == 2);
    CHECK(fixture.difference_from("[] :p '1' . [] :p '1' .") == nothing);
    CHECK(fixture.job.notices().size() == 2);
  }
  SECTION("in place of one graph") {
    CHECK(!load({{good}}, {.graph = "http://e/g", .replace = Replace::graph}).created_graph);
    CHECK(fixture.difference_from(":old :p 0 . :g { [] :p '1' }") == nothing);
    CHECK(fixture.load("", {.graph = "empty"}).created_graph);
    CHECK(fixture.database.has_graph("http://ternion.invalid/empty"));
  }
  SECTION("with a base") {
    fixture.load("<a> <b> <c> .", {.base = "http://e/", .replace = Replace::graph});
    CHECK(fixture.difference_from(":a :b :c . :g { :old :p 0 }") == nothing);
  }
  SECTION("nothing, if anything fails") {
    CHECK(unless_it_says("--skip-bad", [&] {
            load({{good}, {bad}}, {.replace = Replace::everything});
          }) == nothing);
    CHECK(unless_it_says("no such file", [&] {
            load({{good}, {folder.path() / "none.ttl"}});
          }) == nothing);
    CHECK(unless_it_says("did you mean turtle", [&] { load({{good}}, {.format = "turtel"}); }) ==
          nothing);
    CHECK(unless_it_says("--format", [&] { load({{folder.path() / "in/notes.md"}}); }) == nothing);
    CHECK(unless_it_says("not an IRI", [&] { load({{good}}, {.graph = "<g>"}); }) == nothing);
    CHECK(unless_it_says("cannot take the rejects", [&] { load({{bad}}, {.rejects = bad}); }) ==
          nothing);
    CHECK(unless_it_says("holds no rejects", [&] { load({{bad}}, {.rejects = good}); }) == nothing);
    CHECK(unless_it_says("cut short", [&] { load({{folder.write("empty.nt.gz", "")}}); }) ==
          nothing);
    CHECK(unless_it_says("cannot write", [&] { load({{bad}}, {.rejects = "/dev/full"}); }) ==
          nothing);
    CHECK(fixture.difference_from(":old :p 0 . :g { :old :p 0 }") == nothing);
  }
  SECTION("the good statements, and the bad into a file") {
    const auto earlier = folder.write("rejects", "# a b.ttl:12: a cause\n<a> .\n");
    const WriteSummary summary = load({{bad}}, {.rejects = earlier});
    CHECK(summary.inserted == 1);
    CHECK(summary.rejected == 1);
    const std::string rejects = read_file(folder.path() / "rejects");
    CHECK(rejects.starts_with("# " + bad.string() + ":2: "));
    CHECK(rejects.ends_with("\n<http://e/a> oops .\n"));
  }
}

TEST_CASE("library: rejects never go into the store's folder") {
  const TemporaryFolder folder;
  Job job;
  Database database = Database::open(folder.path() / "db");
  std::filesystem::create_symlink(folder.path() / "db/CURRENT", folder.path() / "link");
  for (const char* name : {"db/1.log", "db/../db/CURRENT", "link"}) {
    CHECK(unless_it_says("is in the store's folder", [&] {
            database.load({{"a.ttl", "oops ."}}, {.rejects = folder.path() / name}, job);
          }) == nothing);
  }
}

TEST_CASE("library: a store that is open for reading refuses writes") {
  const TemporaryFolder folder;
  Job job;
  Database::open(folder.path()).update("INSERT DATA { <a> <b> 1 }", {}, job);
  Database database = Database::open(folder.path(), {.read_only = true});
  CHECK(error_of([&] { database.update("CLEAR ALL", {}, job); }).fault() == Fault::forbidden);
  CHECK(database.query("ASK { <a> <b> 1 }", {}, job).boolean());
}

TEST_CASE("update: requests") {
  const auto [request, expected] = GENERATE(table<const char*, const char*>({
      {"BASE <http://e/> INSERT { :a :p ?o } WHERE { BIND(IRI('x') AS ?o) } ; BASE <http://f/>",
       ":a :n 1, 2 ; :p :x . :g { :b :n 1 }"},
      // Later operations see earlier ones, and one operation deletes before it inserts.
      {"INSERT DATA { :a :n 3 } ; DELETE { ?s :n ?n } INSERT { ?s :n ?m } WHERE { ?s :n ?n BIND(?n "
       "+ 1 AS ?m) }",
       ":a :n 2, 3, 4 . :g { :b :n 1 }"},
      {"DELETE WHERE { ?s :n ?n } ; INSERT { ?s :n ?t } WHERE { VALUES ?s { :new } "
       "BIND(CONCAT('x', 'y') AS ?t) } ;"
       "INSERT { ?s :again ?t } WHERE { ?s :n ?t FILTER(?t = 'xy') }",
       ":new :n 'xy' ; :again 'xy' . :g { :b :n 1 }"},
      {"DELETE DATA { :never :seen 'before' . :a :n 2 }", ":a :n 1 . :g { :b :n 1 }"},
      {"INSERT { _:x :of ?n . _:x :is ?b . ?b :n ?n } WHERE { :a :n ?n BIND(BNODE() AS ?b) } ; "
       "DROP GRAPH :g",
       ":a :n 1, 2 . [] :of 1 ; :is [ :n 1 ] . [] :of 2 ; :is [ :n 2 ] ."},
      {"INSERT { :a :n ?n {| :by [] |} } WHERE { :a :n ?n FILTER(?n = 2) } ; CLEAR NAMED",
       ":a :n 1, 2 {| :by [] |} ."},
      {"INSERT { GRAPH ?g { ?s :m ?n } GRAPH ?n { ?s :m ?n } } WHERE { GRAPH ?g { ?s :n ?n } } ; "
       "DROP DEFAULT",
       ":g { :b :n 1 ; :m 1 }"},
      {"WITH :h INSERT { ?s :n ?n } USING :g WHERE { ?s :n ?n } ; MOVE :h TO DEFAULT",
       ":b :n 1 . :g { :b :n 1 }"},
      {"WITH :absent INSERT { ?s :n ?n } WHERE { ?s :n ?n } ; COPY DEFAULT TO :g",
       ":a :n 1, 2 . :g { :a :n 1, 2 }"},
      {"CLEAR GRAPH :g ; ADD :g TO :h ; DROP GRAPH :g ; DROP GRAPH :h", ":a :n 1, 2 ."},
      {"DROP ALL ; INSERT { :a :n ?x } WHERE { BIND(1e300 * 2 AS ?x) }", ":a :n 2.0E300 ."},
  }));
  INFO(request);
  Fixture fixture(":a :n 1, 2 . :g { :b :n 1 }");
  fixture.update(request);
  CHECK(fixture.difference_from(expected) == nothing);
  fixture.database.check(fixture.job);
}

TEST_CASE("update: a failed operation undoes the request") {
  Fixture fixture(":g { :a :n 1 }");
  for (const char* failing : {"DROP GRAPH :absent", "CLEAR GRAPH :absent", "CREATE GRAPH :g",
                              "COPY :absent TO :g", "LOAD <file:///absent.ttl>"}) {
    INFO(failing);
    CHECK_THROWS_AS(fixture.update(std::string("INSERT DATA { :b :n 2 } ; ") + failing), Error);
    CHECK(fixture.difference_from(":g { :a :n 1 }") == nothing);
  }
}

TEST_CASE("update: one request replaces stored ranks, at full precision") {
  Fixture fixture(":a :to :b . :b :to :a, :c .");
  const std::string ranks =
      "SERVICE <csi:page_rank> { [] <csi:binding-vertex> ?v ; <csi:binding-rank> ?r ; "
      "<csi:edge-label> :to }";
  fixture.update("INSERT { ?v :rank ?r } WHERE {" + ranks + "}");
  const WriteSummary summary = fixture.update(
      "INSERT DATA { :c :to :d } ; DELETE WHERE { ?v :rank ?r } ; INSERT { ?v :rank ?r } WHERE {" +
      ranks + "}");
  CHECK(summary.erased == 3);
  CHECK(fixture.text("SELECT ?v ?r { ?v :rank ?r } ORDER BY ?v") ==
        fixture.text("SELECT ?v ?r {" + ranks + "} ORDER BY ?v"));
  CHECK(fixture.text("SELECT (COUNT(*) AS ?n) { ?v :rank ?r }") == "?n\n4\n");
}

}  // namespace ternion::tests
