#include <sys/wait.h>

#include <csignal>

#include "tests/server/cli/program.h"

namespace ternion::tests {
namespace {

using Words = std::vector<std::string>;

constexpr const char* count_all =
    "SELECT (COUNT(*) AS ?n) { { ?s ?p ?o } UNION { GRAPH ?g { ?s ?p ?o } } }";

/// Runs a line of bash in which "$0" is the program and "$1" the flight store.
Outcome run_in_bash(const std::string& line) {
  return Process({"bash", "-o", "pipefail", "-c", line, program_path(), flights_store()}).wait();
}

TEST_CASE("cli: the flight sample ranks Atlanta first") {
  const std::string table =
      output_of({"query", "--db", flights_store(), "--format", "table", "-f", top_airports_file()});
  CHECK(holds(table, "-+-----------\n William B Hartsfield-Atlanta Intl "));
  CHECK(holds(table, " | 10.861363\n"));
  CHECK(table.ends_with("\n10 rows\n"));

  CHECK(output_of({"query", "--db", flights_store(), "--union-default-graph", "--format", "csv", R"(
    PREFIX fl: <http://anzograph.com/flights/>
    SELECT ?airports ?routes {
      { SELECT (COUNT(*) AS ?airports) { [] a fl:Airport ; fl:terminalCode [] ; fl:latitude [] } }
      { SELECT (COUNT(*) AS ?routes) { ?a fl:hasRouteTo ?b {| fl:distanceMiles ?m ; fl:flights ?f |} } }
    })"}) == "airports,routes\r\n305,5366\r\n");
}

TEST_CASE("cli: loading a sample again adds nothing") {
  const TemporaryFolder folder;
  output_of({"sample", "flights", "--db", folder.path()});
  CHECK(
      holds(run_ternion({"sample", "flights", "--db", folder.path()}).err, "Loaded 0 new triples"));
}

TEST_CASE("cli: a store is loaded, updated, dumped, checked and backed up") {
  const TemporaryFolder folder;
  const std::string db = folder.path() / "db";
  const std::string file = folder.write("a b.ttl", "<a> <p> 1, 2 .");
  const Outcome load =
      run_ternion({"load", "--db", db, "--graph", "g", "--base", "http://e/", file});
  CHECK(load.out.empty());
  CHECK(load.err.starts_with("Loaded 2 new triples into <g> in "));
  output_of({"load", "--db", db, "--format", "ntriples", "-"}, "<x:s> <x:p> \"piped\" .\n");

  CHECK(output_of({"query", "--db", db, "SELECT ?s ?o FROM <g> { ?s ?p ?o } ORDER BY ?o"}) ==
        "?s\t?o\n<http://e/a>\t1\n<http://e/a>\t2\n");
  CHECK(run_ternion({"update", "--db", db, "-f", "-"},
                    {.input = "DELETE WHERE { GRAPH <g> { ?s ?p 2 } }"})
            .err == "Inserted 0 triples, deleted 1\n");
  CHECK(output_of({"dump", "--db", db, "--default-graph"}) == "<x:s> <x:p> \"piped\" .\n");
  CHECK(output_of({"dump", "--db", db, "--graph", "g", "--format", "turtle"}) ==
        "<http://e/a> <http://e/p> 1 .\n");
  CHECK(holds(output_of({"dump", "--db", db}), "integer> <http://ternion.invalid/g> .\n"));

  const std::string statistics = output_of({"stats", "--db", db});
  CHECK(statistics.starts_with("2 triples, "));
  CHECK(holds(statistics, " <http://ternion.invalid/g> |       1\n"));

  const std::string copy = folder.path() / "copy";
  CHECK(output_of({"backup", "--db", db, copy}) == copy + '\n');
  CHECK(output_of({"check", "--db", copy}).starts_with("ok"));
  CHECK(output_of({"dump", "--db", copy}) == output_of({"dump", "--db", db}));

  output_of({"load", "--db", db, "--graph", "g", "--replace", "-"}, "<x:a> <x:b> 3, 4, 5 .");
  CHECK(output_of({"query", "--db", db, count_all}) == "?n\n4\n");
}

TEST_CASE("cli: a broken file loads nothing, unless bad statements are to be skipped") {
  const TemporaryFolder folder;
  const std::string db = folder.path() / "db";
  const std::string file = folder.write("bad.ttl", "<a> <p> 1 .\n<a> <p> ?? .\n<a> <p> 3 .\n");
  const Outcome strict = run_ternion({"load", "--db", db, file});
  CHECK(strict.status == 1);
  CHECK(holds(strict.err, "bad.ttl:2:9: "));
  CHECK(holds(strict.err, "\n  <a> <p> ?? .\n          ^"));
  CHECK_FALSE(std::filesystem::exists(db));

  CHECK(run_ternion({"load", "--db", db, "--graph", "", "--replace", file}).status == 2);

  const std::string rejects = folder.path() / "rejects";
  const Outcome lenient = run_ternion({"load", "--db", db, "--skip-bad", rejects, file});
  CHECK(lenient.status == 0);
  CHECK(holds(lenient.err, "Skipped 1 bad statement: see " + rejects));
  CHECK(output_of({"query", "--db", db, count_all}) == "?n\n2\n");
}

TEST_CASE("cli: --data is added to a store that is open to write") {
  const TemporaryFolder folder;
  const std::string db = folder.path() / "db";
  const std::string file = folder.write("a.ttl", "<x:a> <x:p> 1 .");
  output_of({"shell", "--db", db, "--data", file}, "INSERT DATA { <x:a> <x:p> 2 };");
  CHECK(output_of({"query", "--db", db, count_all}) == "?n\n2\n");
}

TEST_CASE("cli: --data joins a store that is only read, and leaves it as it was") {
  const TemporaryFolder folder;
  const std::string db = folder.path() / "db";
  const std::string file = folder.write("a.ttl", "<x:a> <x:to> <x:b> . <x:b> <x:to> <x:c>, [] .");
  output_of({"update", "--db", db, "INSERT DATA { <x:a> <x:to> <x:b>, [] . <x:c> <x:to> 4 }"});
  const std::string before = output_of({"dump", "--db", db});

  CHECK(output_of({"query", "--db", db, "--data", file, count_all}) == "?n\n5\n");
  CHECK(output_of({"query", "--db", db, "--data", file, "ASK { <x:a> <x:to>+ 4 }"}) == "true\n");
  const Outcome shell = run_ternion({"shell", "--db", db, "--read-only", "--data", file},
                                    {.input = "ASK { <x:a> <x:to>+ 4 };\nCLEAR ALL;\n"});
  CHECK(shell.out == "true\n");
  CHECK(holds(shell.err, "read-only"));
  CHECK(output_of({"dump", "--db", db}) == before);
}

TEST_CASE("cli: --data works in memory") {
  const TemporaryFolder folder;
  const std::string file = folder.write("a.ttl", "<x:a> <x:p> 1 .");
  CHECK(output_of({"query", "--data", file, "--data", "-", count_all}, "<x:a> <x:p> 2 .") ==
        "?n\n2\n");
  CHECK(output_of({"query", "--data", file, "CONSTRUCT WHERE { ?s ?p ?o }"}) ==
        "<x:a> <x:p> 1 .\n");
  CHECK(output_of({"query", "-"}, count_all) == "?n\n0\n");
  CHECK(output_of({"query", "--memory-limit", "1.5GiB", "--format", "TABLE", "ASK {}"}) ==
        "true\n");
  CHECK(output_of({"query", "--format", "table", "SELECT * {}"}) == "1 row\n");
}

TEST_CASE("cli: mistakes get their exit status and a message that helps") {
  const TemporaryFolder folder;
  const std::string absent = folder.path() / "absent";
  const std::string file = folder.write("q.rq", "SELECT *\n{ ?s ?p }");
  const std::vector<std::tuple<Words, int, std::string>> cases = {
      {{}, 2, "give a command"},
      {{"qeury"}, 2, "unknown command qeury; did you mean query?"},
      {{"query", "--fromat=csv", "ASK {}"}, 2, "unknown option --fromat; did you mean --format?"},
      {{"load", "--bd", absent, file}, 2, "did you mean --db?"},
      {{"--db", absent, "stats"}, 2, "--db must follow the command"},
      {{"query", "--format", "tabel", "ASK {}"}, 2, "did you mean table?"},
      {{"query"}, 2, "-f FILE"},
      {{"query", file}, 2, "say -f "},
      {{"query", "--db", "", "ASK {}"}, 2, "--db: must not be empty"},
      {{"query", "--db", absent, "--data", file, "ASK {}"}, 1, absent},
      {{"query", "--data", "-", "-f", "-"}, 2, "both come from standard input"},
      {{"query", "--explain", "--profile", "ASK {}"}, 2, "excludes"},
      {{"query", "--threads", "0", "ASK {}"}, 2, "--threads"},
      {{"query", "--timeout", "nan", "ASK {}"}, 2, "--timeout"},
      {{"query", "--memory-limit", "lots", "ASK {}"}, 2, "--memory-limit"},
      {{"query", "--memory-limit", "-1", "ASK {}"}, 2, "--memory-limit"},
      {{"serve", "--port", "70000"}, 2, "--port"},
      {{"backup", "--db", absent}, 2, "--endpoint"},
      {{"query", "--db", absent, "ASK {}"}, 1, absent},
      {{"load", "--db", absent, absent + ".ttl"}, 1, "no such file"},
      {{"sample", "flihgts", "--db", absent}, 1, "did you mean flights?"},
      {{"algorithms", "pagerank"}, 1, "page_rank"},
      {{"update", "--db", absent, "PREFIX a: <x:> select * {}"}, 1, "ternion query"},
      {{"update", "--db", absent, "INSERT DATA { <a> }"}, 1, "1:19: "},
      {{"generate", "fish"}, 2, "man, bash or zsh"},
      {{"query", "CLEAR ALL"}, 1, "ternion update"},
      {{"query", "-f", file}, 1, "q.rq:2:9: "},
      {{"query", "--db", flights_store(), "--timeout", "0.05", endless_query}, 1, "timed out"}};
  for (const auto& [arguments, status, message] : cases) {
    const Outcome outcome = run_ternion(arguments);
    CAPTURE(arguments, outcome.err);
    CHECK(outcome.status == status);
    CHECK(holds(outcome.err, message));
    CHECK(outcome.out.empty());
    CHECK_FALSE(std::filesystem::exists(absent));
  }
}

TEST_CASE("cli: help, version and the catalogue go to standard output") {
  CHECK(output_of({"--version"}).starts_with("ternion 0."));
  CHECK(holds(output_of({"--help"}), "algorithms"));
  CHECK(holds(output_of({"help", "load"}), "--skip-bad"));
  CHECK(holds(output_of({"algorithms"}), " page_rank "));
  CHECK(holds(output_of({"algorithms", "page_rank"}), "<csi:damping-factor>"));
}

TEST_CASE("cli: plans, profiles and notices stay apart from the results") {
  const std::string db = flights_store();
  CHECK(holds(output_of({"query", "--db", db, "--explain", endless_query}), "estimate"));

  const Outcome profiled =
      run_ternion({"query", "--db", db, "--profile", "-f", top_airports_file()});
  CHECK(profiled.out == output_of({"query", "--db", db, "-f", top_airports_file()}));
  CHECK(holds(profiled.err, "page_rank"));

  const Outcome empty = run_ternion({"query", "--db", db, "SELECT ?s { ?s ?p ?o }"});
  CHECK(empty.out == "?s\n");
  CHECK(empty.err.starts_with("notice: "));
}

TEST_CASE("cli: a closed pipe is no failure, and a full disk is") {
  const Outcome head = run_in_bash(R"("$0" dump --db "$1" | head -c 1)");
  CHECK(head.status == 0);
  CHECK(head.err.empty());

  const Outcome full = run_in_bash(R"("$0" query 'ASK {}' >/dev/full)");
  CHECK(full.status == 1);
  CHECK(holds(full.err, "cannot write to standard output: No space left"));
}

TEST_CASE("cli: a terminal gets a table and progress, and Ctrl-C ends the query") {
  CHECK(run_ternion({"query", "SELECT (1 AS ?n) {}"}, {.terminal_columns = 80}).out ==
        " n\r\n---\r\n 1\r\n1 row\r\n");

  Process query(ternion_command({"query", "--db", flights_store(), endless_query}),
                {.terminal_columns = 80});
  query.await_out(" s  ");
  query.type("\x03");
  const Outcome outcome = query.wait();
  CHECK(outcome.status == 128 + SIGINT);
  CHECK(holds(outcome.out, "\r\x1B[Kerror: cancelled"));
}

TEST_CASE("cli: Ctrl-C ends a wait for input") {
  Process query(ternion_command({"query", "--data", "-", "ASK {}"}), {.terminal_columns = 80});
  query.await_out(" s  ");
  query.type("\x03");
  CHECK(query.wait().status == 128 + SIGINT);
}

TEST_CASE("cli: Ctrl-C ends a wait for a reader that does not read") {
  Process dump(ternion_command({"dump", "--db", flights_store()}));
  dump.await_out("\n");
  dump.signal(SIGINT);
  siginfo_t ended{};
  waitid(P_PID, dump.id(), &ended, WEXITED | WNOWAIT);
  CHECK(dump.wait().status == 128 + SIGINT);
}

TEST_CASE("cli: beside a server, reads and backups work and writes say what to do") {
  const TemporaryFolder folder;
  const std::string db = folder.path() / "db";
  output_of({"update", "--db", db, "INSERT DATA { <a> <p> 1 }"});
  const ServerProcess server({"--db", db, "--backup-dir", folder.path() / "backups"});

  CHECK(output_of({"query", "--db", db, count_all}) == "?n\n1\n");
  for (const Words& write :
       {Words{"update", "--db", db, "CLEAR ALL"}, Words{"shell", "--db", db}}) {
    const Outcome refused = run_ternion(write);
    CHECK(refused.status == 1);
    CHECK(holds(refused.err, "another process"));
    CHECK(holds(refused.err, "endpoint"));
  }

  std::string copy = output_of({"backup", "--endpoint", server.endpoint});
  copy.pop_back();
  CHECK(output_of({"query", "--db", copy, count_all}) == "?n\n1\n");
}

}  // namespace
}  // namespace ternion::tests
