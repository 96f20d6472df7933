#include "store/formats/tables/plain_form.h"

#include <boost/algorithm/string/join.hpp>
#include <numeric>

#include "store/formats/tables/stretches.h"
#include "store/rdf/iri.h"
#include "store/rdf/vocabulary.h"

namespace ternion::store {
namespace {

class PlainForm {
 public:
  PlainForm(TableReader& table, const std::string& base) : table_(table), stem_(base + "row-") {
    std::vector uses(table.columns().size(), ColumnUse::guess);
    for (const std::string& name : table.columns()) {
      predicates_.push_back(Term::iri(base + percent_encode(name)));
    }
    if (table.has_geometry()) {
      uses.back() = ColumnUse::text;
      predicates_.back() = Term::iri(geo::as_wkt);
    }
    table.use(std::move(uses));
  }

  void convert(Stretch& stretch) const {
    TermTable& terms = stretch.quads.terms;
    const uint32_t graph = terms.intern({});
    Term term;
    std::string scratch;
    for (size_t row = 0; row < stretch.rows.size(); ++row) {
      stretch.name_row(row, stem_, term);
      const uint32_t subject = terms.intern(term);
      const size_t width = std::min(stretch.rows.width(row), predicates_.size());
      for (size_t column = 0; column < width; ++column) {
        if (!set_object(stretch.rows, row, column, scratch, term)) continue;
        stretch.quads.quads.push_back(
            {subject, terms.intern(predicates_[column]), terms.intern(term), graph});
      }
    }
  }

 private:
  bool set_object(const Records& rows, size_t row, size_t column, std::string& scratch,
                  Term& out) const {
    const CellValue value = table_.value(rows, row, column, scratch);
    if (value.fit == CellValue::Fit::no_value) table_.remark(rows, row, column, "is left out");
    if (value.fit == CellValue::Fit::stray) table_.remark(rows, row, column, "stays text");
    if (value.text.empty() || value.fit == CellValue::Fit::no_value) return false;
    if (table_.has_geometry() && column + 1 == predicates_.size()) {
      out.set_typed(value.text, geo::wkt_literal);
    } else if (value.datatype.empty()) {
      out.set_string(value.text);
    } else {
      out.set_typed(value.text, value.datatype);
    }
    return true;
  }

  TableReader& table_;
  std::string stem_;
  std::vector<Term> predicates_;
};

}  // namespace

void read_plain_form(TableReader& table, const std::string& base, const QuadSink& sink) {
  const PlainForm form(table, base);
  std::vector<size_t> all(table.columns().size());
  std::iota(all.begin(), all.end(), 0);
  convert_stretches(table, boost::join(table.columns(), "\n"), all,
                    std::bind_front(&PlainForm::convert, &form), sink);
}

}  // namespace ternion::store
