#include "sparql/syntax/translation/requests.h"

#include <fmt/core.h>

#include "sparql/syntax/translation/patterns.h"
#include "sparql/syntax/translation/selects.h"
#include "sparql/syntax/translation/templates.h"

namespace ternion::sparql {
namespace {

std::optional<DatasetClause> dataset_clause_of(const Node& request, Translation& translation) {
  std::optional<DatasetClause> dataset;
  for (const Node& clause : request) {
    if (clause.kind != kind::from && clause.kind != kind::from_named) continue;
    if (!dataset) dataset.emplace();
    (clause.kind == kind::from ? dataset->default_graphs : dataset->named_graphs)
        .push_back(translation.term(clause[0]));
  }
  return dataset;
}

class UpdateTranslator {
 public:
  explicit UpdateTranslator(Translation& translation) : translation_(translation) {}

  Update::Operation operation(const Node& node) {
    translation_.start_operation();
    const bool silent = node[0].kind == kind::silent;
    const std::span<const Node> names = node.from(silent ? 1 : 0);
    switch (node.kind) {
      case kind::load:
        return Load{graph(names[0]), names.size() > 1 ? graph(names[1]) : Term(), silent};
      case kind::create: return Create{graph(names[0]), silent};
      case kind::clear:
      case kind::drop:
        return Clear{names[0].kind == kind::all_graphs     ? Clear::Scope::all
                     : names[0].kind == kind::named_graphs ? Clear::Scope::named
                                                           : Clear::Scope::one_graph,
                     graph(names[0]), node.kind == kind::drop, silent};
      case kind::add:
      case kind::copy:
      case kind::move:
        return Transfer{node.kind == kind::add    ? Transfer::Kind::add
                        : node.kind == kind::copy ? Transfer::Kind::copy
                                                  : Transfer::Kind::move,
                        graph(names[0]), graph(names[1]), silent};
      case kind::insert_data:
        claim_labels(node, node);
        return Modify{.insert = quads(node, {.place = "INSERT DATA", .variables = false})};
      case kind::erase_data: return Modify{.erase = quads(node, {"DELETE DATA", false, false})};
      case kind::erase_where:
        return Modify{.erase = quads(node, {.place = "DELETE WHERE", .blank_nodes = false}),
                      .where = where(node[0], {&node})};
      default: return modify(node);
    }
  }

 private:
  Term graph(const Node& node) { return syntax::is_iri(node) ? translation_.term(node) : Term(); }

  std::vector<QuadTemplate> quads(const Node& clause, const TemplateRules& rules) {
    return translate_template(clause[0], rules, translation_);
  }

  Select where(const Node& group, std::initializer_list<const Node*> templates) {
    return {.where = translate_group(group, translation_),
            .projection = variables_of(templates, translation_)};
  }

  Modify modify(const Node& node) {
    const Node* erase = node.find(kind::erase);
    const Node* insert = node.find(kind::insert);
    Modify modify = {.base = translation_.terms().base()};
    translation_.spend(modify.base.size(), node);
    if (const Node* with = node.find(kind::with)) modify.with = graph((*with)[0]);
    if (erase) modify.erase = quads(*erase, {.place = "DELETE", .blank_nodes = false});
    if (insert) modify.insert = quads(*insert, {.place = "INSERT"});
    modify.dataset = dataset_clause_of(node, translation_);
    modify.where = where(node.back(), {erase, insert});
    return modify;
  }

  /// A label in INSERT DATA belongs to one operation of the request.
  void claim_labels(const Node& node, const Node& operation) {
    if (node.kind == kind::blank_label &&
        owners_.try_emplace(node.text, &operation).first->second != &operation) {
      throw Mistake(node, fmt::format("{} is already used in another INSERT DATA", node.text));
    }
    for (const Node& child : node) claim_labels(child, operation);
  }

  Translation& translation_;
  std::unordered_map<std::string_view, const Node*> owners_;
};

}  // namespace

Query translate_query(std::span<const Node> nodes, Translation& translation) {
  for (const Node& directive : nodes.first(nodes.size() - 1)) translation.declare(directive);
  const Node& node = nodes.back();
  const Node& form = node[0];
  Query query{.dataset = dataset_clause_of(node, translation),
              .select = translate_select(node, translation)};
  if (form.kind == kind::ask) {
    query.form = Query::Form::ask;
  } else if (form.kind == kind::construct) {
    const Node* quads = form.size > 0 ? &form[0] : node.find(kind::quads);
    query.form = Query::Form::construct;
    query.construct = translate_template(*quads, {.place = "a CONSTRUCT template"}, translation);
    query.select.projection = variables_of({quads}, translation);
  } else if (form.kind == kind::describe) {
    query.form = Query::Form::describe;
    query.describe.assign(query.select.projection.begin(), query.select.projection.end());
    for (const Node& item : form) {
      if (syntax::is_iri(item)) query.describe.emplace_back(translation.term(item));
    }
  }
  query.declarations = translation.take_declarations();
  return query;
}

Update translate_update(std::span<const Node> nodes, Translation& translation) {
  Update update;
  UpdateTranslator translator(translation);
  for (const Node& node : nodes) {
    if (node.kind < kind::first_of_queries) {
      translation.declare(node);
    } else {
      update.operations.push_back(translator.operation(node));
    }
  }
  update.declarations = translation.take_declarations();
  return update;
}

}  // namespace ternion::sparql
