// How the shell cuts up and completes its input.
#include <fmt/core.h>

#include <boost/algorithm/string/trim.hpp>

#include "server/shell/completion.h"
#include "server/shell/prologue.h"
#include "server/shell/splitter.h"
#include "tests/support/catch.h"

namespace ternion::shell {
namespace {

using Texts = std::vector<std::string>;

Texts statements_of(std::string_view script) {
  Splitter splitter;
  splitter.add_lines(script);
  splitter.finish();
  Texts texts;
  while (const auto statement = splitter.next()) texts.push_back(boost::trim_copy(statement->text));
  return texts;
}

TEST_CASE("shell: a semicolon inside a statement does not end it") {
  const std::string statement = GENERATE(
      "ASK { ?s ?p 1 ;\n ?q 2 }", "SELECT * {}\n\nORDER BY ?x\nLIMIT 1",
      "SELECT (GROUP_CONCAT(?x;\nSEPARATOR=';') AS ?y) {}", "DESCRIBE <x:a;b#'c>",
      "DESCRIBE ex:a\\;b", "ASK { ?s ?p \"}\\\";\" }", "ASK { ?s ?p '''a\n};\n.quit\n\\'''' }",
      "ASK # no end; {\n{}", "ASK { FILTER(?a < 1) FILTER((?a<1)&&(?b>2)) }",
      "ASK { ?s ?p ?o\n.filter(1) }", "SELECT (COUNT(*) AS ?n {}");
  CHECK(statements_of(statement + ";ASK {}") == Texts{statement, "ASK {}"});
}

TEST_CASE("shell: scripts are cut into statements") {
  const std::vector<std::pair<std::string, Texts>> cases = {
      {"# nothing\n;;\n", {}},
      {"ASK {};\r\n.format csv\r\nASK {}", {"ASK {}", ".format csv", "ASK {}"}},
      {"ASK {}\n  .stats;\nexit", {"ASK {}", ".stats", ".quit"}},
      {"CLEAR ALL;\n# then\nLOAD <a>;\nASK {}", {"CLEAR ALL;\n# then\nLOAD <a>", "ASK {}"}},
      {"CLEAR ALL;\nINSRET DATA {};ASK {}", {"CLEAR ALL;\nINSRET DATA {}", "ASK {}"}},
      {"CLEAR ALL;;\nPREFIX a <b> LOAD <a>;", {"CLEAR ALL; \nPREFIX a <b> LOAD <a>"}},
      {"CLEAR ALL;BASE <b>;LO", {"CLEAR ALL;BASE <b> LO", "BASE <b>"}},
      {"CLEAR ALL;BASE <b>;ASK {}", {"CLEAR ALL", "BASE <b>", "ASK {}"}},
      {"CLEAR ALL;VERSION '1.2' SELECT?s{}", {"CLEAR ALL", "VERSION '1.2' SELECT?s{}"}},
      {"CLEAR ALL;\n\nLOAD <a>;", {"CLEAR ALL", "LOAD <a>"}},
      {".explain ASK {}\nASK {}", {".explain", "ASK {}", "ASK {}"}},
      {".profile ASK {\n};\n.explain on", {".profile", "ASK {\n}", ".explain on"}}};
  for (const auto& [script, statements] : cases) CHECK(statements_of(script) == statements);
}

TEST_CASE("shell: Enter runs what is complete") {
  const std::vector<std::tuple<std::string, bool, bool>> cases = {
      // The input, and whether it is ready when typed and in the middle of a paste.
      {"\n", true, true},
      {".help\n", true, true},
      {"ASK {}; # done\n", true, true},
      {"ASK {}\n", false, false},
      {"ASK {}\n\n", true, false},
      {"ASK {\n\n", false, false},
      {"ASK { ?s ?p ?o ;\n", false, false},
      {"ASK { ?s ?p \"open };\n", true, false},
      {"CLEAR ALL;\n", true, false}};
  for (const auto& [input, typed, pasted] : cases) {
    Splitter splitter;
    splitter.add_lines(input);
    CAPTURE(input);
    CHECK(splitter.is_ready(false) == typed);
    CHECK(splitter.is_ready(true) == pasted);
  }
}

TEST_CASE("shell: declarations are read, and written for a server") {
  const Prologue prologue("base <http://e/> # c\nPREFIX a.b:<x#> PREFIX : <y:>", "");
  CHECK(prologue.prefixes == Prefixes{{"a.b", "http://e/x#"}, {"", "y:"}});
  CHECK(prologue.is_all);
  CHECK_FALSE(Prologue("PREFIX a: <x> ASK {}", "").is_all);
  CHECK_FALSE(Prologue("PREFIX a <x>", "").is_all);
  CHECK(with_prologue("ASK { a:x ?p 'b:y' }", {{"a", "x:"}, {"b", "y:"}}, "") ==
        "PREFIX a: <x:> ASK { a:x ?p 'b:y' }");
}

TEST_CASE("shell: Tab completes from the language, the store and the catalogue") {
  Database database = Database::in_memory();
  Job job;
  database.load(
      {{"a.ttl", "@prefix ex: <http://e/> . ex:a ex:knows 1 ; ex:name 2 ; ex:née 3 ; ex:nèe 4 ."}},
      {.graph = "http://e/people"}, job);
  const Session session = {.backend = local_backend(database)};
  const tests::TemporaryFolder folder;
  folder.write("my data.ttl", "");

  const std::vector<std::pair<std::string, std::string>> cases = {
      {"SEL", "ECT "},
      {"select * { filter(strl", ""},
      {"select * { filter(strle", "n("},
      {"ASK { ?s foa", "f:"},
      {"ASK { FILTER(math:sq", "rt("},
      {"ASK { ?s ex:k", "nows "},
      {"ASK { ?s <http://e/na", "me> "},
      {"SELECT ?airport { FILTER(1 <?ai", "rport "},
      {"ASK FROM ", "ex:people "},
      {"ASK { SERVICE <csi:page", "_rank> "},
      {"ASK { SERVICE csi:page", "_rank "},
      {"ASK { SERVICE <csi:page_rank> {\n [] <csi:damp", "ing-factor> "},
      {"ASK { SERVICE <csi:page_rank> {} ?s <csi:damp", ""},
      {".alg", "orithms "},
      {".format tab", "le "},
      {".sample f", "lights "},
      {".explain SEL", "ECT "},
      {fmt::format(".load {}/my\\ d", folder.path().string()), "ata.ttl "}};
  for (const auto& [typed, addition] : cases) {
    CAPTURE(typed);
    CHECK(complete(session, typed, "").addition() == addition);
  }
  CHECK(complete(session, "ASK { ?s ex:n", "").listing(80) == "ex:name  ex:nèe   ex:née\n");
  CHECK(Completion{1, {"nèe", "née"}}.addition().empty());
}

}  // namespace
}  // namespace ternion::shell
