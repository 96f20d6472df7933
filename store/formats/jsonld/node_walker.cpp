#include "store/formats/jsonld/node_walker.h"

#include <fmt/core.h>

#include "store/formats/jsonld/values.h"
#include "store/rdf/term_checks.h"
#include "store/rdf/vocabulary.h"

namespace ternion::store {
namespace {

constexpr const char* floating_value_notice =
    "a JSON-LD value that belongs to no property is not loaded";

}  // namespace

NodeWalker::NodeWalker(JsonLdContexts& contexts, QuadBuffer& quads, std::string blank_stem,
                       Job& job, Reject reject)
    : contexts_(contexts),
      quads_(quads),
      job_(job),
      reject_(std::move(reject)),
      blank_stem_(std::move(blank_stem)),
      type_(Term::iri(rdf::type)) {}

void NodeWalker::attempt(const Json& part, auto action) {
  if (++attempts_ % 1024 == 0) job_.check();
  try {
    action();
  } catch (const BadJsonLd& bad) {
    reject_(bad, part);
  }
}

Term NodeWalker::new_blank() { return Term::blank(blank_stem_ + std::to_string(++blanks_)); }

NodeWalker::Outermost NodeWalker::enter(const Json& document) {
  const Place top{{&contexts_.initial(), &plain_term()}};
  if (document.is_array()) return {document.items, top.context};
  Outermost outermost;
  attempt(document, [&] {
    require(document.is_object(), document, "a JSON-LD document is an object or an array");
    const ExpandedObject object(document, top, contexts_, job_);
    // With nothing beside it, the outermost @graph is the default graph.
    const Json* graph = object.find("@graph");
    if (!graph || object.members().size() > 1) return read_object(object, top, {});
    outermost = {graph->as_items(), &object.context()};
  });
  return outermost;
}

void NodeWalker::walk(Outermost outermost) {
  for (const Json& value : outermost.values) {
    read_values(value, {{outermost.context, &plain_term()}}, {});
  }
}

void NodeWalker::read_values(const Json& value, const Place& place, const Take& take) {
  if (value.is_array()) {
    for (const Json& item : value.items) read_values(item, place, take);
    return;
  }
  attempt(value, [&] {
    if (value.is_object()) {
      read_object(ExpandedObject(value, place, contexts_, job_), place, take);
    } else if (value.is_scalar() && (take || place.takes_only_nodes)) {
      const JsonLdContext& context = place.term->context
                                         ? contexts_.apply(*place.context, *place.term->context,
                                                           JsonLdContexts::Owner::property)
                                         : *place.context;
      const TermDefinition* own = place.term->context ? context.find(place.term->name) : place.term;
      const Term term = scalar_term(value, own ? *own : *place.term, context, job_);
      require(!place.takes_only_nodes || !term.view().is_literal(), value,
              "expected a node here, not a literal");
      if (take) take(term);
    } else if (value.is_scalar()) {
      job_.notice(floating_value_notice);
    }
  });
}

void NodeWalker::read_object(const ExpandedObject& object, const Place& place, const Take& take) {
  const Json* index = object.find("@index");
  require(!index || index->is_string(), object.json(), "@index must be a string");
  const Json* list = object.find("@list");
  const Json* set = object.find("@set");
  require(!(list || set) || object.has_only({list ? "@list" : "@set", "@index"}), object.json(),
          "beside @list or @set stands only @index");
  Place inner = place;
  inner.context = &object.context();
  inner.is_in_map = false;
  if (set) return read_values(*set, inner, take);

  Term term;
  if (list || object.find("@value")) {
    require(!place.takes_only_nodes, object.json(), "expected a node here, not a value or a list");
    if (!list) term = value_object_term(object, job_);
    if (!take) return job_.notice(floating_value_notice);
    if (list) term = read_list(*list, inner);
  } else if (object.members().empty() || !object.has_only({"@language"})) {
    term = read_node(object, place);
  }
  if (term && take) take(term);
}

/// Returns the list's head. An array inside it is a list too.
Term NodeWalker::read_list(const Json& items, const Place& place) {
  const Term first = Term::iri(rdf::first);
  const Term rest = Term::iri(rdf::rest);
  Term head;
  Term last;
  const auto link = [&](const Term& cell) {
    if (last) quads_.add(last, rest, cell, place.graph);
    if (!head) head = cell;
    last = cell;
  };
  const Take append = [&](TermView item) {
    link(new_blank());
    quads_.add(last, first, item, place.graph);
  };
  const Place inner{{place.context, place.term}, place.graph};
  for (const Json& item : items.as_items()) {
    if (item.is_array()) {
      append(read_list(item, inner));
    } else {
      read_values(item, inner, append);
    }
  }
  link(Term::iri(rdf::nil));
  return head;
}

Term NodeWalker::read_node(const ExpandedObject& object, const Place& place) {
  Term node(place.id);
  if (const Json* id = object.find("@id")) {
    require(id->is_string(), *id, "@id must be a string");
    node = resource_term(id->text, *id, object.context(), JsonLdContext::to_base);
  }
  if (!node) node = new_blank();

  for (const Member& member : object.members()) {
    if (member.name == "@type") {
      for (const Json& type : member.value->as_items()) {
        attempt(type, [&] {
          require(type.is_string(), type, "@type must be a string or an array of strings");
          quads_.add(
              node, type_,
              resource_term(type.text, type, object.type_context(), JsonLdContext::to_either),
              place.graph);
        });
      }
    } else if (member.name.starts_with('@')) {
      attempt(*member.value, [&] { read_keyword(member, node, place.graph); });
    } else {
      attempt(*member.value, [&] { read_property(member, node, place.graph, false); });
    }
  }
  return node;
}

void NodeWalker::read_keyword(const Member& member, TermView node, TermView graph) {
  const Json& value = *member.value;
  const Slot slot{member.context, &plain_term()};
  if (member.name == "@graph") {
    read_values(value, {slot, node}, {});
  } else if (member.name == "@included") {
    read_values(value, {slot, graph, {}, true}, {});
  } else if (member.name == "@reverse") {
    require(value.is_object(), value, "@reverse must be an object");
    const ExpandedObject properties(value, slot, contexts_, job_);
    for (const Member& property : properties.members()) {
      attempt(*property.value, [&] {
        require(!property.name.starts_with('@'), *property.value, "@reverse takes only properties");
        read_property(property, node, graph, true);
      });
    }
  } else if (member.name == "@language" || member.name == "@direction") {
    job_.notice(
        fmt::format("{} has no effect on a JSON-LD node; put it in the @context", member.name));
  } else if (member.name != "@id" && member.name != "@index") {
    throw BadJsonLd{value.place, fmt::format("{} cannot stand in a node", member.name)};
  }
}

void NodeWalker::read_property(const Member& member, TermView node, TermView graph,
                               bool in_reverse) {
  const Json& value = *member.value;
  const TermDefinition& term = *member.term;
  const Term predicate = predicate_term(member.name, value);
  const bool is_reverse = in_reverse != term.is_reverse;
  const Take take = [&](TermView other) {
    quads_.add(is_reverse ? other : node, predicate, is_reverse ? node : other, graph);
  };
  const Place place{{member.context, &term}, graph, {}, is_reverse};
  require(!is_reverse ||
              (term.type != "@json" && !(term.containers & (language_container | list_container))),
          value, "a reverse property takes only nodes");

  if (term.type == "@json") {
    take(json_term(value));
  } else if (value.is_object() && (term.containers & language_container)) {
    read_language_map(value, place, take);
  } else if (value.is_object() &&
             (term.containers & (index_container | id_container | type_container))) {
    for (const Json& entry : value.items)
      attempt(entry, [&] { read_map_entry(entry, place, take); });
  } else if ((term.containers & list_container) &&
             !(value.is_object() && ExpandedObject(value, place, contexts_, job_).find("@list"))) {
    take(read_list(value, place));
  } else if ((term.containers & ~set_container) == graph_container) {
    read_graphs(value, place, false, take);
  } else {
    read_values(value, place, take);
  }
}

void NodeWalker::read_language_map(const Json& map, const Place& place, const Take& take) {
  const std::string_view direction = place.term->direction.value_or(place.context->direction);
  for (const Json& entry : map.items) {
    const bool is_none = place.context->expand(entry.key, JsonLdContext::to_vocabulary) == "@none";
    for (const Json& item : entry.as_items()) {
      if (item.is_null()) continue;
      attempt(item, [&] {
        require(item.is_string(), item, "a language map holds only strings");
        if (auto problem = is_none ? std::nullopt : language_problem(entry.key)) {
          throw BadJsonLd{entry.place, std::move(*problem)};
        }
        take(text_term(item.text, is_none ? "" : entry.key, direction, job_));
      });
    }
  }
}

/// One key of an index, id or type map, which says something of the nodes under it.
void NodeWalker::read_map_entry(const Json& entry, Place place, const Take& take) {
  const JsonLdContext& context = *place.context;
  const TermDefinition& term = *place.term;
  const bool has_key = context.expand(entry.key, JsonLdContext::to_vocabulary) != "@none";
  place.is_in_map = true;
  if (!(term.containers & index_container) && context.previous) place.context = context.previous;

  Term id;
  Term predicate;
  Term object;
  if (has_key && (term.containers & id_container)) {
    id = resource_term(entry.key, entry, context, JsonLdContext::to_base);
  } else if (has_key && (term.containers & type_container)) {
    predicate = type_;
    object = resource_term(entry.key, entry, context, JsonLdContext::to_either);
    if (const TermDefinition* type = place.context->find(entry.key); type && type->context) {
      place.context = &contexts_.apply(*place.context, *type->context, JsonLdContexts::Owner::type);
    }
  } else if (has_key && !term.index.empty()) {
    const TermDefinition* index = context.find(term.index);
    const Json key{.kind = Json::Kind::string, .text = entry.key, .place = entry.place};
    predicate = predicate_term(
        context.expand(term.index, JsonLdContext::to_vocabulary).value_or(""), entry);
    object = scalar_term(key, index ? *index : plain_term(), context, job_);
  }
  place.id = id;
  place.takes_only_nodes |= id || predicate;

  const Take describe = [&](TermView node) {
    if (predicate) quads_.add(node, predicate, object, place.graph);
    take(node);
  };
  if (term.containers & graph_container) return read_graphs(entry, place, true, describe);
  read_values(entry, place, describe);
}

/// Puts each value in a graph of its own, unless it is a graph and `keeps_graphs`.
void NodeWalker::read_graphs(const Json& value, const Place& place, bool keeps_graphs,
                             const Take& take) {
  for (const Json& item : value.as_items()) {
    if (item.is_null()) continue;
    attempt(item, [&] {
      if (item.is_array()) return read_graphs(item, place, keeps_graphs, take);
      require(item.is_object(), item, "a graph container holds only nodes");
      const ExpandedObject object(item, place, contexts_, job_);
      if (const Json* set = object.find("@set"); set && object.has_only({"@set", "@index"})) {
        Place inner = place;
        inner.context = &object.context();
        return read_graphs(*set, inner, keeps_graphs, take);
      }
      if (keeps_graphs && object.find("@graph") && object.has_only({"@graph", "@id", "@index"})) {
        return read_object(object, place, take);
      }
      const Term graph = place.id ? Term(place.id) : new_blank();
      read_object(object, {static_cast<const Slot&>(place), graph}, {});
      take(graph);
    });
  }
}

}  // namespace ternion::store
