#include "store/formats/tables/edge_form.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "store/formats/tables/stretches.h"
#include "store/ids/sort_keys.h"
#include "store/rdf/iri.h"
#include "store/rdf/term_checks.h"
#include "store/rdf/vocabulary.h"
#include "store/text/ascii.h"

namespace ternion::store {

/// The work on one stretch.
struct EdgeForm::Converter {
  TableReader& table;
  std::span<const size_t> columns;
  const std::string& base;
  Stretch& stretch;

  TermTable& terms = stretch.quads.terms;
  const uint32_t graph = terms.intern({});
  const uint32_t edge = terms.intern(Term::iri(base + "edge"));
  const std::string reifier_stem = base + "edge-";
  const Term weight_predicate = Term::iri(base + "weight");
  const Term reifies = Term::iri(rdf::reifies);
  Term term;
  Term reifier;
  std::string scratch;
  std::vector<uint64_t> hashes;
  uint64_t empty_keys = 0;

  void add(size_t row) {
    const std::string_view from = stretch.rows.cell(row, columns[0]);
    const std::string_view to = stretch.rows.cell(row, columns[1]);
    if (from.empty() || to.empty()) {
      ++empty_keys;
      return;
    }
    const CellValue weight =
        columns.size() > 2 ? table.value(stretch.rows, row, columns[2], scratch) : CellValue();
    if (weight.fit == CellValue::Fit::stray) {
      return stretch.rows.reject(
          row, fmt::format("the weight {} is no number", quoted_start(weight.text)));
    }
    const uint32_t source = vertex(from);
    const uint32_t target = vertex(to);
    stretch.quads.quads.push_back({source, edge, target, graph});
    hashes.push_back(std::rotl(terms.hash(source), 1) * 3 + terms.hash(target));
    if (!weight.datatype.empty()) {
      annotate(row, source, target, weight);
    } else if (columns.size() > 2) {
      table.remark(stretch.rows, row, columns[2], "its edge has no weight");
    }
  }

  uint32_t vertex(std::string_view id) {
    term.set_iri(base);
    if (std::ranges::all_of(id, is_digit)) {
      term.append(id);
    } else {
      term.append(percent_encode(id));
    }
    return terms.intern(term);
  }

  void annotate(size_t row, uint32_t source, uint32_t target, const CellValue& weight) {
    stretch.name_row(row, reifier_stem, reifier);
    term.set_triple(terms[source], terms[edge], terms[target]);
    stretch.quads.add(reifier, reifies, term);
    term.set_typed(weight.text, weight.datatype);
    stretch.quads.add(reifier, weight_predicate, term);
  }
};

EdgeForm::EdgeForm(const std::string& columns, std::string base, MemoryBudget& memory)
    : names_(split_names(columns)),
      base_(std::move(base)),
      memory_(memory, "counting repeated edges") {}

void EdgeForm::read(TableReader& table, const QuadSink& sink) {
  std::vector<size_t> columns;
  std::vector uses(table.columns().size(), ColumnUse::none);
  if (!uses.empty()) {
    for (const std::string& name : names_) {
      columns.push_back(table.column_named(name, "--edges"));
      uses[columns.back()] = columns.size() > 2 ? ColumnUse::number : ColumnUse::text;
    }
  }
  table.use(std::move(uses));
  const auto convert = [&](Stretch& stretch) {
    Converter converter = {table, columns, base_, stretch};
    converter.hashes.reserve(stretch.rows.size());
    for (size_t row = 0; row < stretch.rows.size(); ++row) converter.add(row);
    memory_.grow(converter.hashes.size() * sizeof(uint64_t));
    const std::scoped_lock lock(mutex_);
    empty_keys_ += converter.empty_keys;
    hashes_.push_back(std::move(converter.hashes));
  };
  convert_stretches(table, "", std::span(columns).first(columns.size() > 2 ? 3 : 0), convert, sink);
}

uint64_t EdgeForm::count_repeats(Job& job) {
  std::vector<uint64_t> all;
  all.reserve(memory_.bytes() / sizeof(uint64_t));
  for (; !hashes_.empty(); hashes_.pop_front()) {
    all.insert(all.end(), hashes_.front().begin(), hashes_.front().end());
  }
  sort_keys(all, job);
  const uint64_t repeats = all.end() - std::unique(all.begin(), all.end());
  memory_.release();
  return repeats;
}

}  // namespace ternion::store
