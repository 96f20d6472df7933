#include "sparql/mapping/column_bindings.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <cctype>
#include <set>

#include "sparql/algebra/mentions.h"
#include "sparql/mapping/stages.h"
#include "store/control/spelling.h"
#include "store/xsd/type.h"

namespace ternion::sparql {
namespace {

using store::ColumnUse;

std::string variable_name_of(std::string column) {
  std::ranges::replace_if(
      column, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; }, '_');
  return column;
}

/// What a cast or STRDT wants of its first argument. ColumnUse::string for any other call.
ColumnUse use_in(const Expression& call) {
  const bool names_type = call.name == "STRDT" && call.arguments[1].constant;
  const xsd::Type type =
      xsd::type_of(names_type ? call.arguments[1].constant.view().value() : call.name);
  if (type == xsd::Type::integer) return ColumnUse::integer;
  if (type == xsd::Type::boolean) return ColumnUse::boolean;
  if (type == xsd::Type::date || type == xsd::Type::date_time) return ColumnUse::date;
  return xsd::is_numeric(type) ? ColumnUse::number : ColumnUse::string;
}

class ColumnBinder {
 public:
  ColumnBinder(const Select& select, const Declarations& declarations,
               const store::TableReader& table, Job& job)
      : names_(declarations.variables),
        table_(table),
        job_(job),
        whole_(whole_of(select)),
        mentions_(mentions_in(whole_)) {
    for (const std::string& column : table.columns()) columns_.push_back(variable_name_of(column));
    bindings_.uses.resize(columns_.size(), ColumnUse::none);
  }

  ColumnBindings bind() {
    refuse_to_rebind();
    std::set<Variable> open(mentions_.read.begin(), mentions_.read.end());
    open.insert(mentions_.matched.begin(), mentions_.matched.end());
    for (const Variable variable : mentions_.assigned) open.erase(variable);
    std::erase_if(open, [&](Variable variable) { return bind_exactly(variable); });
    for (const Variable variable : mentions_.subjects) open.erase(variable);  // No string is one.
    std::erase_if(open, [&](Variable variable) { return bind_loosely(variable); });
    for (const Variable variable : mentions_.matched) open.erase(variable);
    tell_of_unbound(open);
    note_casts();
    note_keys();
    return bindings_;
  }

 private:
  void refuse_to_rebind() const {
    for (const Pattern& pattern : whole_.elements) {
      const auto* bind = std::get_if<Bind>(&pattern.node);
      if (!bind || std::ranges::count(variables_mentioned({{pattern}}), bind->variable) < 2)
        continue;
      throw Error(Fault::invalid, fmt::format("the mapping reads ?{} where it binds it; a column's "
                                              "variable cannot be bound again, so use a new one",
                                              names_[bind->variable]));
    }
  }

  bool bind_exactly(Variable variable) {
    const auto column = std::ranges::find(columns_, names_[variable]);
    if (column != columns_.end()) return take(variable, column - columns_.begin());
    if (names_[variable] == "ROWNUM") bindings_.row_number = variable;
    return names_[variable] == "ROWNUM" || names_[variable].starts_with('.');
  }

  bool bind_loosely(Variable variable) {
    const std::optional<size_t> column = table_.column_like(names_[variable]);
    return column && bindings_.uses[*column] == ColumnUse::none && take(variable, *column);
  }

  bool take(Variable variable, size_t column) {
    bindings_.cells.push_back({variable, column});
    bindings_.uses[column] = ColumnUse::string;
    return true;
  }

  void tell_of_unbound(const std::set<Variable>& unbound) const {
    if (columns_.empty()) return;
    int hints_left = 20;  // Each takes a search through all columns.
    for (const Variable variable : unbound) {
      const std::string& name = names_[variable];
      const std::string text = fmt::format("{} has no column for ?{}", table_.name(), name);
      if (bindings_.cells.empty()) {
        throw Error(Fault::invalid,
                    fmt::format("{}: its columns are {:.500}; --columns names those of a table "
                                "without a header",
                                text, boost::join(columns_, ", ")));
      }
      job_.notice(text + (hints_left-- > 0 ? did_you_mean(name, columns_) : ""));
    }
  }

  void note_casts() {
    for (const Expression* call : mentions_.calls) {
      if (call->arguments.empty() || call->arguments[0].kind != Expression::Kind::variable)
        continue;
      const ColumnBindings::Binding* cell = cell_of(call->arguments[0].variable);
      if (!cell) continue;
      ColumnUse& use = bindings_.uses[cell->column];
      if (use == ColumnUse::string) use = use_in(*call);
    }
  }

  void note_keys() {
    for (const Pattern& pattern : whole_.elements) {
      const auto* triple = std::get_if<TriplePattern>(&pattern.node);
      const Variable* object = triple ? std::get_if<Variable>(&triple->object) : nullptr;
      if (ColumnBindings::Binding* cell = object ? cell_of(*object) : nullptr) cell->is_key = true;
    }
  }

  ColumnBindings::Binding* cell_of(Variable variable) {
    const auto cell =
        std::ranges::find(bindings_.cells, variable, &ColumnBindings::Binding::variable);
    return cell == bindings_.cells.end() ? nullptr : &*cell;
  }

  const std::vector<std::string>& names_;
  const store::TableReader& table_;
  Job& job_;
  const Group whole_;
  const Mentions mentions_;
  std::vector<std::string> columns_;  ///< As the names of variables.
  ColumnBindings bindings_;
};

}  // namespace

ColumnBindings bind_columns(const Select& select, const Declarations& declarations,
                            const store::TableReader& table, Job& job) {
  return ColumnBinder(select, declarations, table, job).bind();
}

}  // namespace ternion::sparql
