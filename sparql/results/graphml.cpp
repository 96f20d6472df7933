#include <fmt/core.h>

#include <map>
#include <utility>

#include "sparql/results/numbers.h"
#include "sparql/results/property_graph.h"
#include "sparql/results/writers.h"
#include "store/formats/write/xml_text.h"
#include "store/rdf/term_text.h"

namespace ternion::sparql {
namespace {

using Attributes = std::span<const PropertyGraph::Attribute>;

void append_key(std::string& out, std::string_view id, std::string_view domain,
                std::string_view name, std::string_view type) {
  out += fmt::format(R"(  <key id="{}" for="{}" attr.type="{}")", id, domain, type);
  store::append_xml_attribute(out, "attr.name", name);
  out += "/>\n";
}

void append_plain(std::string& out, TermView term) {
  if (term.is_blank() || term.is_triple()) return store::append_xml(out, to_string(term));
  store::append_xml(out, term.value());
}

/// The attributes of the vertices or of the edges: a key for each predicate, of the narrowest type
/// that holds all its values. GraphML gives an owner one value for a key, so several are joined.
class AttributeKeys {
 public:
  AttributeKeys(const TermTable& terms, Attributes attributes) : terms_(terms), rest_(attributes) {
    const PropertyGraph::Attribute* previous = nullptr;
    for (const auto& attribute : attributes) {
      Key& key = keys_[attribute.predicate];
      const TermView value = terms[attribute.value];
      const bool is_single = !previous || previous->owner != attribute.owner ||
                             previous->predicate != attribute.predicate;
      key.all_truths = key.all_truths && is_single && as_boolean(value).has_value();
      key.all_whole = key.all_whole && is_single && as_integer(value).has_value();
      key.all_numbers = key.all_numbers && is_single && finite_number_of(value).has_value();
      previous = &attribute;
    }
  }

  /// Keys get their predicates' local names, where those tell them apart.
  void declare(std::string& out, std::string_view domain, std::map<std::string_view, int> uses) {
    for (const auto& [predicate, key] : keys_) ++uses[local_name_of(terms_[predicate])];
    for (auto& [predicate, key] : keys_) {
      const std::string_view name = local_name_of(terms_[predicate]);
      key.id = fmt::format("{}{}", domain[0], predicate);
      append_key(out, key.id, domain,
                 uses[name] > 1 || name.empty() ? terms_[predicate].value() : name, key.type());
    }
  }

  /// Owners come in ascending order.
  void append_data(std::string& out, size_t owner) {
    while (!rest_.empty() && rest_[0].owner == owner) {
      const uint32_t predicate = rest_[0].predicate;
      const Key& key = keys_[predicate];
      out.append("<data key=\"").append(key.id).append("\">");
      for (bool first = true;
           !rest_.empty() && rest_[0].owner == owner && rest_[0].predicate == predicate;
           rest_ = rest_.subspan(1)) {
        if (!std::exchange(first, false)) out += "; ";
        append_plain(out, terms_[rest_[0].value]);
      }
      out += "</data>";
    }
  }

 private:
  struct Key {
    std::string id;
    bool all_truths = true;
    bool all_whole = true;
    bool all_numbers = true;

    std::string_view type() const {
      if (all_truths) return "boolean";
      if (all_whole) return "long";
      return all_numbers ? "double" : "string";
    }
  };

  const TermTable& terms_;
  Attributes rest_;
  std::map<uint32_t, Key> keys_;
};

}  // namespace

void write_graphml(Result& result, const OutputSink& sink) {
  PropertyGraph graph(result);
  const bool weighted = graph.weight_candidates.size() == 1;
  if (weighted && !graph.odd_weight &&
      local_name_of(graph.terms[graph.weight_candidates[0]]) == "weight") {
    std::erase_if(graph.edge_attributes, [&](const PropertyGraph::Attribute& attribute) {
      return attribute.predicate == graph.weight_candidates[0];
    });
  }
  AttributeKeys of_vertices(graph.terms, graph.vertex_attributes);
  AttributeKeys of_edges(graph.terms, graph.edge_attributes);

  std::string text(store::xml_declaration);
  text += "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n";
  of_vertices.declare(text, "node", {});
  append_key(text, "predicate", "edge", "predicate", "string");
  if (weighted) append_key(text, "weight", "edge", "weight", "double");
  of_edges.declare(text, "edge", {{"predicate", 1}, {"weight", 1}});
  text += "  <graph edgedefault=\"directed\">\n";

  for (size_t i = 0; i < graph.vertices.size(); ++i) {
    append_plain(text += "    <node id=\"", graph.terms[graph.vertices[i]]);
    of_vertices.append_data(text += "\">", i);
    text += "</node>\n";
    send_if_full(text, sink, result.job());
  }
  for (size_t i = 0; i < graph.edges.size(); ++i) {
    const PropertyGraph::Edge& edge = graph.edges[i];
    append_plain(text += "    <edge source=\"", graph.terms[graph.vertices[edge.source]]);
    append_plain(text += "\" target=\"", graph.terms[graph.vertices[edge.target]]);
    append_plain(text += R"("><data key="predicate">)", graph.terms[edge.predicate]);
    if (edge.weight) append_number(text += R"(</data><data key="weight">)", *edge.weight);
    of_edges.append_data(text += "</data>", i);
    text += "</edge>\n";
    send_if_full(text, sink, result.job());
  }
  sink(text + "  </graph>\n</graphml>\n");
}

}  // namespace ternion::sparql
