#include <fmt/core.h>

#include "store/control/error.h"
#include "store/formats/rdfxml/syntax_names.h"
#include "store/formats/write/rdf_layouts.h"
#include "store/formats/write/xml_name.h"
#include "store/formats/write/xml_text.h"
#include "store/rdf/iri.h"
#include "store/rdf/vocabulary.h"

namespace ternion::store {
namespace {

/// Prefixes with their colons, by namespace.
using XmlPrefixes = std::map<std::string, std::string, std::less<>>;

/// Whether a reader would take a property of this name for something else.
bool is_reserved_property(std::string_view iri) {
  if (!iri.starts_with(rdf::prefix)) return false;
  const std::string_view name = iri.substr(rdf::prefix.size());
  return is_syntax_name(name) || name == "Description" || name == "li" || name == "version";
}

bool is_reserved_namespace(std::string_view iri) {
  return iri == "http://www.w3.org/2000/xmlns/" || iri == "http://www.w3.org/XML/1998/namespace";
}

class RdfXmlWriter {
 public:
  RdfXmlWriter(const XmlPrefixes& prefixes, std::string& out) : prefixes_(prefixes), out_(out) {}

  void write(const Rows& quads) {
    for (size_t row = 0; row < quads.count;) {
      const size_t end = end_of_subject(quads, row);
      out_ += "  <rdf:Description";
      write_reference("rdf:about", quads[row][0]);
      out_ += '>';
      for (; row < end; ++row) {
        out_ += "\n    ";
        write_property(quads[row][1].value(), quads[row][2]);
      }
      out_ += "\n  </rdf:Description>\n";
    }
  }

 private:
  void write_reference(std::string_view attribute, TermView resource) {
    append_xml_attribute(out_, resource.is_blank() ? "rdf:nodeID" : attribute, resource.value());
  }

  void write_property(std::string_view predicate, TermView object) {
    const std::string_view space = predicate.substr(0, start_of_xml_name(predicate));
    const std::string_view name = predicate.substr(space.size());
    if (name.empty() || is_reserved_property(predicate) || is_reserved_namespace(space)) {
      throw Error(Fault::invalid,
                  fmt::format("RDF/XML cannot hold the predicate <{}>; use turtle", predicate));
    }
    const auto known = prefixes_.find(space);
    const std::string_view prefix = known == prefixes_.end() ? std::string_view() : known->second;
    out_.append("<").append(prefix).append(name);
    if (prefix.empty()) append_xml_attribute(out_, "xmlns", space);

    if (object.is_literal()) {
      write_literal(object);
    } else if (object.is_triple()) {
      const auto parts = object.parts();
      out_ += R"( rdf:version="1.2" rdf:parseType="Triple"><rdf:Description)";
      write_reference("rdf:about", parts[0]);
      out_ += '>';
      write_property(parts[1].value(), parts[2]);
      out_ += "</rdf:Description>";
    } else {
      write_reference("rdf:resource", object);
      out_ += "/>";
      return;
    }
    out_.append("</").append(prefix).append(name).push_back('>');
  }

  void write_literal(TermView literal) {
    if (literal.mark() == TermMark::language) {
      append_xml_attribute(out_, "xml:lang", literal.language());
      if (!literal.direction().empty()) {
        out_.append(xml_direction_start)
            .append(literal.direction())
            .append(R"(" rdf:version="1.2")");
      }
    } else if (literal.mark() != TermMark::string) {
      append_xml_attribute(out_, "rdf:datatype", literal.datatype());
    }
    out_ += '>';
    append_xml(out_, literal.value());
  }

  const XmlPrefixes& prefixes_;
  std::string& out_;
};

}  // namespace

Layout rdfxml_layout(const Prefixes& prefixes) {
  XmlPrefixes declared = {{std::string(rdf::prefix), "rdf:"}};
  std::string head = fmt::format("{}<rdf:RDF xmlns:rdf=\"{}\"", xml_declaration, rdf::prefix);
  for (const auto& [name, iri] : prefixes) {
    const bool taken = name == "rdf" || name == "its" || name.starts_with("xml");
    if (taken || name.empty() || start_of_xml_name(name) != 0) continue;
    if (!is_absolute_iri(iri) || is_reserved_namespace(iri)) continue;
    if (!declared.emplace(iri, name + ':').second) continue;
    head += "\n   ";
    append_xml_attribute(head, "xmlns:" + name, iri);
  }
  return {.head = head + ">\n",
          .body = [declared](const Rows& quads,
                             std::string& out) { RdfXmlWriter(declared, out).write(quads); },
          .tail = "</rdf:RDF>\n"};
}

}  // namespace ternion::store
