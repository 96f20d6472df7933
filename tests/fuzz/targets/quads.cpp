#include "tests/fuzz/targets/quads.h"

#include <fmt/core.h>

#include <map>
#include <set>

#include "store/formats/write/rdf_layouts.h"
#include "tests/fuzz/targets/checks.h"
#include "tests/harness/masked_row.h"

namespace ternion::fuzz {
namespace {

using store::RdfFormat;
using tests::MaskedRow;

/// A reader may pass on any label, since the store names blank nodes anew. This stands in for that.
Term relabelled(TermView term) {
  if (term.is_blank()) return Term::blank(fmt::format("b{:x}", term.hash()));
  if (!term.is_triple()) return Term(term);
  const auto [subject, predicate, object] = term.parts();
  return Term::triple(relabelled(subject), predicate, relabelled(object));
}

Layout layout_of(RdfFormat format, const Prefixes& prefixes) {
  switch (format) {
    case RdfFormat::rdfxml: return store::rdfxml_layout(prefixes);
    case RdfFormat::jsonld: return store::jsonld_layout();
    case RdfFormat::turtle:
    case RdfFormat::trig: return store::trig_layout(prefixes);
    default: return store::nquads_layout();
  }
}

}  // namespace

QuadSink Quads::sink() {
  return [this](QuadBatch&& batch) {
    for (const auto& quad : batch.quads) {
      for (const uint32_t term : quad) cells.push_back(relabelled(batch.terms[term]));
    }
  };
}

std::string Quads::summary() const {
  std::set<MaskedRow> distinct;
  for (size_t first = 0; first < cells.size(); first += 4) {
    MaskedRow quad;
    for (size_t place = 0; place < 4; ++place) quad.add(cells[first + place]);
    distinct.insert(std::move(quad));
  }
  // How often a blank node occurs stands in for its label.
  std::map<std::string_view, size_t> uses;
  for (const MaskedRow& quad : distinct) {
    for (const std::string& label : quad.labels) ++uses[label];
  }
  std::multiset<std::string> lines;
  for (const MaskedRow& quad : distinct) {
    std::string line = quad.text;
    for (const std::string& label : quad.labels) line += fmt::format(" {}", uses[label]);
    lines.insert(line + '\n');
  }
  std::string text;
  for (const std::string& line : lines) text += line;
  return text;
}

Quads read_quads(std::string_view text, RdfFormat format) {
  Quads quads;
  Job job;
  store::Input input = store::Input::text("input", std::string(text));
  quads.prefixes = store::read_rdf(input, {.format = format}, job, quads.sink());
  return quads;
}

void require_round_trip(const Quads& quads, RdfFormat format) {
  const Rows rows = {.count = quads.cells.size() / 4,
                     .width = 4,
                     .cells = {quads.cells.begin(), quads.cells.end()},
                     .whole = true};
  if (rows.count == 0) return;
  for (size_t row = 0; row < rows.count; ++row) {
    if (rows[row][3] && !store::info_of(format).has_graphs) return;
  }
  const Layout layout = layout_of(format, quads.prefixes);
  std::string text = layout.head;
  if (refusal_of([&] { layout.body(rows, text); })) {
    return require(format == RdfFormat::rdfxml || format == RdfFormat::jsonld,
                   "N-Quads and TriG hold any quads");
  }
  text += layout.tail;
  std::string read;
  if (const auto error = refusal_of([&] { read = read_quads(text, format).summary(); })) {
    read = error->what();
  }
  require_same(read, quads.summary(), text + "\nreads back as what was written");
}

}  // namespace ternion::fuzz
