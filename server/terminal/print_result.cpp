#include "server/terminal/print_result.h"

#include <fmt/core.h>

#include <boost/algorithm/string/join.hpp>

#include "server/terminal/messages.h"
#include "server/terminal/screen_text.h"
#include "server/terminal/term_display.h"
#include "sparql/library/result_text.h"
#include "sparql/results/formats.h"
#include "store/control/error.h"
#include "store/control/spelling.h"
#include "store/rdf/vocabulary.h"
#include "store/text/ascii.h"

namespace ternion::terminal {
namespace {

std::vector<std::string> column_names(const Result& result) {
  if (result.kind() != ResultKind::quads) return result.variables();
  std::vector<std::string> names = {"subject", "predicate", "object"};
  if (result.has_named_graphs()) names.emplace_back("graph");
  return names;
}

void print_table(Result& result, const Presentation& presentation, const OutputSink& sink) {
  if (result.kind() == ResultKind::boolean) return sink(result.boolean() ? "true\n" : "false\n");

  Prefixes prefixes = result.prefixes();
  prefixes.insert(presentation.prefixes.begin(), presentation.prefixes.end());
  prefixes.emplace("", default_base);
  const TermDisplay display(prefixes);
  const std::vector<std::string> names = column_names(result);
  Table table(names, presentation.screen, sink);
  Reservation memory(result.memory(), "the text of the result");
  while (const Rows* rows = result.next()) {
    constexpr size_t copies = 4;  // The cell and the line, each in a buffer that grows.
    size_t bytes = 0;
    for (const TermView cell : rows->cells) bytes += copies * text_bytes(cell);
    memory.grow_to(bytes);
    for (size_t row = 0; row < rows->count; ++row) {
      std::vector<Cell> cells(names.size());
      for (size_t i = 0; i < cells.size(); ++i) cells[i] = display.cell((*rows)[row][i]);
      table.add_row(std::move(cells));
    }
  }
  table.finish();
  sink(counted(result.rows_read(), "row") + '\n');
}

std::string_view chosen_format(const Result& result, const Presentation& presentation) {
  if (!presentation.format.empty()) return presentation.format;
  if (result.kind() == ResultKind::quads) return result.has_named_graphs() ? "trig" : "turtle";
  return presentation.screen ? table_format : "tsv";
}

}  // namespace

std::vector<std::string> format_names() {
  std::vector<std::string> names = {std::string(table_format)};
  for (const OutputFormat& format : output_formats()) names.emplace_back(format.name);
  return names;
}

std::string format_named(std::string_view name) {
  if (equals_ignoring_case(name, table_format)) return std::string(table_format);
  try {
    return std::string(output_format(name).name);
  } catch (const Error&) {
    const std::vector<std::string> names = format_names();
    throw Error(Fault::invalid, fmt::format("unknown format \"{}\" (there are {}){}", name,
                                            boost::join(names, ", "), did_you_mean(name, names)));
  }
}

void print_result(Result& result, const Presentation& presentation, const OutputSink& sink) {
  const std::string_view format = chosen_format(result, presentation);
  if (format == table_format) return print_table(result, presentation, sink);
  if (!presentation.screen) return output_format(format).write(result, sink);
  output_format(format).write(
      result, [&](std::string_view text) { sink(escape_controls(text, "\n\r\t")); });
}

}  // namespace ternion::terminal
