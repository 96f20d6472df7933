#include "server/terminal/messages.h"
#include "server/terminal/print_result.h"
#include "server/terminal/progress_bar.h"
#include "server/terminal/screen_text.h"
#include "server/terminal/term_display.h"
#include "sparql/library/database.h"
#include "store/rdf/vocabulary.h"
#include "tests/support/catch.h"

namespace ternion::terminal {
namespace {

std::string drawn(std::vector<std::string> names, const std::vector<std::vector<Cell>>& rows,
                  std::optional<ScreenSize> screen) {
  std::string text;
  Table table(std::move(names), screen, [&](std::string_view part) { text += part; });
  for (const std::vector<Cell>& row : rows) table.add_row(row);
  table.finish();
  return text;
}

TEST_CASE("terminal: a table aligns numbers, wide and combining characters") {
  CHECK(drawn({"name", "n"}, {{{"東京都"}, {"7", true}}, {{"e\u0301"}, {"120", true}}, {{}, {}}},
              {}) ==
        "  name  |  n\n"
        "--------+-----\n"
        " 東京都 |   7\n"
        " e\u0301      | 120\n"
        "        |\n");
}

TEST_CASE("terminal: a table wraps its widest column to fit, and loses nothing") {
  CHECK(drawn({"text", "n"}, {{{"one two three four abcdefghijklmnopqr"}, {"1234", true}}},
              ScreenSize{24}) ==
        "      text       |  n\n"
        "-----------------+------\n"
        " one two three  …| 1234\n"
        " four           …|\n"
        " abcdefghijklmno…|\n"
        " pqr             |\n");
}

TEST_CASE("terminal: columns that cannot fit become records") {
  const Cell value = {"0123456789"};
  CHECK(drawn({"a", "b", "c"}, {{value, value, {"1", true}}}, ScreenSize{20}) ==
        "-[ row 1 ]------\n"
        " a | 0123456789\n"
        " b | 0123456789\n"
        " c | 1\n");
}

TEST_CASE("terminal: no line of a table is wider than the screen") {
  const size_t columns = GENERATE(range<size_t>(20, 90, 3));
  const std::vector<Cell> row = {
      {std::string(70, 'x')}, {"日本語のとても長い名前 with words"}, {"12.5", true}};
  const std::string text = drawn({"a", "b", "c"}, {row}, ScreenSize{columns});
  CHECK(screen_rows(text, columns) == static_cast<size_t>(std::ranges::count(text, '\n')));
  CHECK(std::ranges::count(text, 'x') == 70);
}

TEST_CASE("terminal: a long table is streamed under one header") {
  const std::string text = drawn({"n"}, {25'000, {{"1", true}}}, {});
  CHECK(std::ranges::count(text, 'n') == 1);
  CHECK(std::ranges::count(text, '1') == 25'000);
}

TEST_CASE("terminal: terms are shown short, and cannot drive the terminal") {
  const TermDisplay display(
      {{"ex", "http://e/"}, {"go", "http://e/GO_"}, {"xsd", std::string(xsd::prefix)}});
  const auto number = [](std::string_view text) { return Term::typed(text, xsd::float64); };
  const Term iri = Term::iri("http://e/a");
  const std::vector<std::pair<Term, std::string>> cases = {
      {Term(), ""},
      {iri, "ex:a"},
      {Term::iri("http://e/GO_1"), "go:1"},
      {Term::iri("http://e/a/b"), "<http://e/a/b>"},
      {Term::iri("http://e/a."), "<http://e/a.>"},
      {Term::blank("b"), "_:b"},
      {Term::language("chat", "fr"), "\"chat\"@fr"},
      {Term::typed("5", "http://e/unit"), "\"5\"^^ex:unit"},
      {Term::typed("2024-01-02", xsd::date), "2024-01-02"},
      {Term::typed("1.50", xsd::decimal), "1.50"},
      {Term::triple(iri, iri, Term::string("x")), "<<( ex:a ex:a \"x\" )>>"},
      {number("1.08613634E1"), "10.861363"},
      {number("0.0E0"), "0.000000"},
      {number("-1.5E-7"), "-1.500000e-07"},
      {number("2E20"), "2.000000e+20"},
      {number("-INF"), "-INF"},
      {Term::string("a\tb\n\x1B[2J\u009B\xFF"), R"(a\tb\n\u001B[2J\u009B\xFF)"},
      {Term::string(std::string{'\xE2', '\x80', '\xAE'}), "\\u202E"}};
  for (const auto& [term, text] : cases) CHECK(display.cell(term).text == text);
  CHECK(display.cell(Term::typed("5", xsd::int32)).is_number);
  CHECK_FALSE(display.cell(Term::string("5")).is_number);
}

TEST_CASE("terminal: Turtle cannot drive the terminal either") {
  Job job;
  Result result = Database::in_memory().query(R"(CONSTRUCT { <x:a> <x:p> "\u009B" } {})", {}, job);
  std::string text;
  print_result(result, {.screen = ScreenSize()}, [&](std::string_view piece) { text += piece; });
  CHECK(text == "<x:a> <x:p> \"\\u009B\" .\n");
}

TEST_CASE("terminal: figures read well") {
  CHECK(counted(1, "row") == "1 row");
  CHECK(counted(1'002'003, "row") == "1,002,003 rows");
  CHECK(size_text(1536 << 10) == "1.5 MiB");
  CHECK(duration_text(Job::Seconds(0.0042)) == "4.2 ms");
  CHECK(duration_text(Job::Seconds(125)) == "2 min 5 s");
  CHECK(progress_line({"reading a.ttl", 1, 4}, Job::Seconds(2), 80) ==
        "[=====               ]  25% 2.0 s  reading a.ttl");
  CHECK(text_width(progress_line({std::string(99, 'x')}, Job::Seconds(2), 30)) < 30);
}

}  // namespace
}  // namespace ternion::terminal
