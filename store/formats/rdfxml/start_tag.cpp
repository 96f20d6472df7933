#include "store/formats/rdfxml/start_tag.h"

#include <fmt/core.h>

#include "store/formats/rdfxml/syntax_names.h"
#include "store/rdf/iri.h"
#include "store/rdf/term_checks.h"
#include "store/rdf/vocabulary.h"
#include "store/syntax/terminals.h"
#include "store/syntax/tree.h"
#include "store/text/ascii.h"

namespace ternion::store {
namespace {

constexpr std::string_view xml_namespace = "http://www.w3.org/XML/1998/namespace";
constexpr std::string_view its_namespace = "http://www.w3.org/2005/11/its";

void require(bool condition, const char* cause) {
  if (!condition) throw BadElement{cause};
}

void refuse_if(std::optional<std::string> problem) {
  if (problem) throw BadElement{std::move(*problem)};
}

/// An XML name without a colon. Turtle's labels have the same characters, but may start with a
/// digit and cannot end in a dot.
std::string_view checked_xml_name(std::string_view name) {
  const std::string label = fmt::format("_:{}_", name);
  const char* end = label.data() + label.size();
  try {
    if (!name.empty() && (name[0] < '0' || name[0] > '9') &&
        syntax::scan_blank_label(label.data(), end) == end) {
      return name;
    }
  } catch (const syntax::Mistake&) {  // It starts with a character that no name can.
  }
  throw BadElement{quoted_start(name) + " is no XML name, as an ID must be"};
}

void set_resolved(Term& term, std::string_view reference, const XmlScope& scope) {
  if (is_absolute_iri(reference)) {
    term.set_iri(reference);
  } else {
    term.set_iri(resolve_iri(*scope.base, reference));
  }
  refuse_if(iri_problem(term.view().value()));
}

void set_name(Term& term, const XmlName& name) {
  if (name.space.empty()) throw BadElement{fmt::format("'{}' is in no namespace", name.local)};
  term.set_iri(name.space);
  term.append(name.local);
  refuse_if(iri_problem(term.view().value()));
}

/// Whether the attribute belongs to XML or sets the scope, and so makes no triple.
bool is_setting(const XmlName& name) {
  const std::string_view written = name.prefix.empty() ? name.local : name.prefix;
  return equals_ignoring_case(written.substr(0, 3), "xml") ||
         (name.local == "version" && (name.space == rdf::prefix || name.space == its_namespace)) ||
         (name.local == "dir" && name.space == its_namespace);
}

void apply_setting(const XmlName& name, std::string_view value, XmlScope& scope) {
  if (name.space == xml_namespace && name.local == "base") {
    scope.base = std::make_shared<const std::string>(resolve_iri(*scope.base, value));
    refuse_if(base_problem(*scope.base));
  } else if (name.space == xml_namespace && name.local == "lang") {
    if (!value.empty()) refuse_if(language_problem(value));
    scope.language = value;
  } else if (name.space == its_namespace && name.local == "dir") {
    require(value.empty() || is_direction(value), "its:dir must be ltr or rtl");
    scope.direction = value;
  } else if (name.space == rdf::prefix && name.local == "version") {
    scope.is_rdf12 = value.starts_with("1.2");
  }
}

}  // namespace

void XmlScope::set_literal(Term& term, std::string_view text) const {
  if (language.empty()) return term.set_string(text);
  term.set_language(text, language, is_rdf12 ? std::string_view(direction) : "");
}

void StartTag::read(const XmlName& element, std::span<const XmlAttribute> attributes,
                    XmlScope& scope) {
  for (Term* term : {&about, &id, &node_id, &resource, &datatype, &annotation}) term->set({});
  parse_type.reset();
  property_count_ = 0;
  set_name(name, element);

  // The scope comes first, as it holds for the attributes that are written before it too.
  for (const XmlAttribute& attribute : attributes) {
    apply_setting(attribute.name, attribute.value, scope);
  }
  for (XmlAttribute attribute : attributes) {
    if (is_setting(attribute.name)) continue;
    const std::string_view local = attribute.name.local;
    // Early RDF/XML wrote these without a prefix.
    if (attribute.name.space.empty() && (local == "about" || local == "ID" || local == "resource" ||
                                         local == "parseType" || local == "type")) {
      attribute.name.space = rdf::prefix;
    }
    if (attribute.name.space != rdf::prefix ||
        !read_syntax_attribute(local, attribute.value, scope)) {
      read_property(attribute, scope);
    }
  }
}

bool StartTag::read_syntax_attribute(std::string_view local, std::string_view value,
                                     const XmlScope& scope) {
  if (local == "about") {
    set_resolved(about, value, scope);
  } else if (local == "resource") {
    set_resolved(resource, value, scope);
  } else if (local == "datatype") {
    set_resolved(datatype, value, scope);
    refuse_if(datatype_problem(datatype.view().value()));
  } else if (local == "nodeID") {
    node_id.set_blank(checked_xml_name(value));
  } else if (local == "ID") {
    set_resolved(id, fmt::format("#{}", checked_xml_name(value)), scope);
  } else if (local == "parseType") {
    parse_type = value;
  } else if (local == "annotation" || local == "annotationNodeID") {
    require(!annotation, "rdf:annotation and rdf:annotationNodeID cannot stand together");
    if (local == "annotation") {
      set_resolved(annotation, value, scope);
    } else {
      annotation.set_blank(checked_xml_name(value));
    }
  } else if (is_syntax_name(local) || local == "li" || local == "Description") {
    throw BadElement{fmt::format("rdf:{} cannot be an attribute", local)};
  } else {
    return false;
  }
  return true;
}

void StartTag::read_property(const XmlAttribute& attribute, const XmlScope& scope) {
  if (property_count_ == properties_.size()) properties_.emplace_back();
  auto& [predicate, object] = properties_[property_count_++];
  set_name(predicate, attribute.name);
  if (predicate.view().value() == rdf::type) {
    set_resolved(object, attribute.value, scope);
  } else {
    scope.set_literal(object, attribute.value);
  }
}

std::string_view StartTag::rdf_name() const {
  const std::string_view iri = name.view().value();
  return iri.starts_with(rdf::prefix) ? iri.substr(rdf::prefix.size()) : "";
}

void StartTag::check_as_root() const {
  require(!about && !id && !node_id && !resource && !datatype && !annotation && !parse_type,
          "rdf:RDF takes no attribute of RDF's syntax");
}

void StartTag::check_as_node() const {
  if (is_syntax_name(rdf_name()) || rdf_name() == "li") {
    throw BadElement{fmt::format("rdf:{} cannot name a node element", rdf_name())};
  }
  require(
      !resource && !datatype && !annotation && !parse_type,
      "expected a node element, which takes no rdf:resource, datatype, parseType or annotation");
  require(!(about && id) && !(node_id && (about || id)),
          "a node takes only one of rdf:about, rdf:ID and rdf:nodeID");
}

void StartTag::check_as_property() const {
  if (is_syntax_name(rdf_name()) || rdf_name() == "Description") {
    throw BadElement{fmt::format("rdf:{} cannot name a property element", rdf_name())};
  }
  require(!about, "expected a property element, which takes rdf:resource and not rdf:about");
  require(!(resource && node_id), "a property takes only one of rdf:resource and rdf:nodeID");
  const bool has_node = resource || node_id || property_count_ > 0;
  require(!parse_type || !(has_node || datatype),
          "beside rdf:parseType, a property takes only rdf:ID or an annotation");
  require(!datatype || !has_node,
          "beside rdf:datatype, a property takes only rdf:ID or an annotation");
}

}  // namespace ternion::store
