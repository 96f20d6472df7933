#include "server/terminal/reports.h"

#include <fmt/core.h>

#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "server/samples/samples.h"
#include "server/terminal/messages.h"
#include "server/terminal/screen_text.h"
#include "server/terminal/term_display.h"
#include "sparql/services/catalogue.h"
#include "store/rdf/vocabulary.h"

namespace ternion::terminal {
namespace {

std::string counts_table(const std::string& noun, std::span<const Statistics::Count> counts,
                         const Prefixes& prefixes, std::optional<ScreenSize> screen) {
  const TermDisplay display(prefixes);
  std::string text;
  Table table({noun, "triples"}, screen, [&](std::string_view part) { text += part; });
  for (const Statistics::Count& count : counts) {
    table.add_row({count.name ? display.cell(count.name) : Cell{"(default graph)"},
                   {std::to_string(count.quads), true}});
  }
  table.finish();
  return text + counted(counts.size(), noun) + '\n';
}

std::string catalogue_table(std::optional<ScreenSize> screen) {
  std::string text;
  Table table({"service", "computes"}, screen, [&](std::string_view part) { text += part; });
  for (const sparql::ServiceDescription& service : sparql::service_catalogue()) {
    table.add_row({{service.name}, {service.summary}});
  }
  table.finish();
  return text;
}

std::string properties_text(std::string_view title,
                            std::span<const sparql::PropertyDescription> properties, size_t width) {
  if (properties.empty()) return "";
  std::string text = fmt::format("\n{}\n", title);
  for (const sparql::PropertyDescription& property : properties) {
    std::vector<std::string> facts = {property.type};
    if (!property.range.empty()) facts.push_back(property.range);
    if (!property.default_value.empty()) facts.push_back("default " + property.default_value);
    if (property.required) facts.emplace_back("required");
    if (property.repeatable) facts.emplace_back("may be repeated");
    const std::string heading =
        fmt::format("<{}{}>  {}", csi::prefix, property.name, boost::join(facts, ", "));
    text += paragraph(heading, 2, width) + paragraph(property.meaning, 6, width);
  }
  return text;
}

std::string service_text(const sparql::ServiceDescription& service, size_t width) {
  const std::string heading = fmt::format("<{}{}>: {}", csi::prefix, service.name, service.summary);
  return paragraph(heading, 0, width) + '\n' + paragraph(service.definition, 0, width) + '\n' +
         paragraph("Cost: " + service.cost, 0, width) +
         properties_text("Bindings", service.bindings, width) +
         properties_text("Options", service.options, width) +
         properties_text("Choosing the graph", service.graph_options, width) +
         "\nExample, on the flights sample\n\n" + boost::trim_copy(service.example) + '\n';
}

}  // namespace

std::string graphs_report(const Statistics& statistics, const Prefixes& prefixes,
                          std::optional<ScreenSize> screen) {
  return counts_table("graph", statistics.graphs, prefixes, screen);
}

std::string statistics_report(const Statistics& statistics, const Prefixes& prefixes,
                              std::optional<ScreenSize> screen) {
  return fmt::format("{}, {} on disk\n\n{}\n{}", counted(statistics.quads, "triple"),
                     size_text(statistics.bytes_on_disk),
                     graphs_report(statistics, prefixes, screen),
                     counts_table("predicate", statistics.predicates, prefixes, screen));
}

std::string algorithms_report(std::string_view name, std::optional<ScreenSize> screen) {
  constexpr size_t readable_width = 100;
  if (name.empty()) return catalogue_table(screen);
  return service_text(sparql::find_service(name),
                      std::min(screen.value_or(ScreenSize()).columns, readable_width));
}

std::string samples_report() {
  std::string text;
  for (const server::Sample& sample : server::samples()) {
    text += fmt::format("{:10} {}\n", sample.name, sample.summary);
  }
  return text;
}

}  // namespace ternion::terminal
