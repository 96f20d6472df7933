// Functions that test, take apart and make RDF terms.
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/uuid/random_generator.hpp>
#include <boost/uuid/uuid_io.hpp>

#include "sparql/functions/families.h"
#include "store/ids/inline_numbers.h"
#include "store/rdf/iri.h"
#include "store/rdf/term_checks.h"
#include "store/rdf/vocabulary.h"

namespace ternion::sparql {
namespace {

template <Tag Wanted>
Id has_tag(ValuePool&, Id id) {
  return boolean_id(tag_of(id) == Wanted);
}

Id is_any_literal(ValuePool&, Id id) { return boolean_id(is_literal(id)); }

Id has_direction(ValuePool& values, Id id) {
  return boolean_id(tag_of(id) == Tag::language_string && !values.term(id).direction().empty());
}

Id str(ValuePool& values, Id id) {
  if (tag_of(id) == Tag::string) return id;
  if (tag_of(id) != Tag::iri && !is_literal(id)) return no_id;
  return values.make_string(values.term(id).value());
}

struct TextHash : boost::hash<std::string_view> {
  using is_transparent = void;
};

/// Languages are few, so they get lasting ids, which later comparisons need not read.
template <std::string_view (TermView::*Part)() const>
void language_part(const Call& call) {
  constexpr size_t most_known = 1024;
  auto& known =
      state_of<boost::unordered_flat_map<std::string, Id, TextHash, std::equal_to<>>>(call);
  map_rows<1>(call, [&](ValuePool& values, Id id) {
    if (!is_literal(id)) return no_id;
    const std::string_view part =
        tag_of(id) == Tag::language_string ? (values.term(id).*Part)() : "";
    if (const auto found = known.find(part); found != known.end()) return found->second;
    const Id text = values.make_string(part);
    return known.size() == most_known ? text : known[std::string(part)] = values.intern(text);
  });
}

/// Few literals need reading: an inline id's high bits decide its datatype, as a string's tag does.
void datatype(const Call& call) {
  Id last_format = no_id;
  Id last_datatype = no_id;
  map_rows<1>(call, [&](ValuePool& values, Id id) {
    if (!is_literal(id)) return no_id;
    if (!is_inline(id) && tag_of(id) != Tag::string) {
      return values.make_iri(values.term(id).datatype());
    }
    const Id format = id >> (tag_of(id) == Tag::derived_integer ? narrow_bits : payload_bits);
    if (format != last_format) {
      last_format = format;
      last_datatype = values.intern(values.make_iri(values.term(id).datatype()));
    }
    return last_datatype;
  });
}

Id to_iri(ValuePool& values, Id id) {
  if (tag_of(id) == Tag::iri) return id;
  const auto text = values.simple_text(id);
  if (!text || !has_only_iri_characters(*text)) return no_id;
  if (is_absolute_iri(*text)) return values.make_iri(*text);
  const std::string& base = values.context().declarations.base;
  return values.make_iri(resolve_iri(base.empty() ? default_base : base, *text));
}

Id with_datatype(ValuePool& values, Id lexical, Id type) {
  const auto text = values.simple_text(lexical);
  if (!text || tag_of(type) != Tag::iri) return no_id;
  const std::string_view iri = values.term(type).value();
  if (implies_language(iri)) return no_id;
  return values.make_typed(*text, iri);
}

Id with_language(ValuePool& values, Id lexical, Id language, Id direction) {
  const auto text = values.simple_text(lexical);
  const auto tag = values.simple_text(language);
  const auto way = values.simple_text(direction);
  if (!text || !tag || !is_language_tag(*tag)) return no_id;
  if (direction != no_id && !is_direction(way.value_or(""))) return no_id;
  return values.make_language(*text, *tag, way.value_or(""));
}

Id make_triple(ValuePool& values, Id subject, Id predicate, Id object) {
  if (!is_resource(subject) || tag_of(predicate) != Tag::iri) return no_id;
  return values.terms().triple_id(
      {values.intern(subject), values.intern(predicate), values.intern(object)});
}

template <size_t Place>
Id triple_part(ValuePool& values, Id id) {
  return tag_of(id) == Tag::triple ? values.terms().triple_parts(id)[Place] : no_id;
}

std::string random_uuid() {
  thread_local boost::uuids::random_generator_mt19937 generator;
  return boost::uuids::to_string(generator());
}

Id uuid_iri(ValuePool& values) { return values.make_iri("urn:uuid:" + random_uuid()); }
Id uuid_string(ValuePool& values) { return values.make_string(random_uuid()); }

}  // namespace

Functions term_functions() {
  return {
      {"ISIRI", 1, 1, rowwise<has_tag<Tag::iri>>, Reads::ids},
      {"ISURI", 1, 1, rowwise<has_tag<Tag::iri>>, Reads::ids},
      {"ISBLANK", 1, 1, rowwise<has_tag<Tag::blank>>, Reads::ids},
      {"ISTRIPLE", 1, 1, rowwise<has_tag<Tag::triple>>, Reads::ids},
      {"ISLITERAL", 1, 1, rowwise<is_any_literal>, Reads::ids},
      {"HASLANG", 1, 1, rowwise<has_tag<Tag::language_string>>, Reads::ids},
      {"HASLANGDIR", 1, 1, rowwise<has_direction>},
      {"STR", 1, 1, rowwise<str>},
      {"LANG", 1, 1, language_part<&TermView::language>},
      {"LANGDIR", 1, 1, language_part<&TermView::direction>},
      {"DATATYPE", 1, 1, datatype},
      {"IRI", 1, 1, rowwise<to_iri>},
      {"URI", 1, 1, rowwise<to_iri>},
      {"STRDT", 2, 2, rowwise<with_datatype>},
      {"STRLANG", 2, 2, rowwise<with_language>},
      {"STRLANGDIR", 3, 3, rowwise<with_language>},
      {"TRIPLE", 3, 3, rowwise<make_triple>},
      {"SUBJECT", 1, 1, rowwise<triple_part<0>>},
      {"PREDICATE", 1, 1, rowwise<triple_part<1>>},
      {"OBJECT", 1, 1, rowwise<triple_part<2>>},
      {.name = "UUID", .kernel = rowwise<uuid_iri>, .deterministic = false},
      {.name = "STRUUID", .kernel = rowwise<uuid_string>, .deterministic = false},
  };
}

}  // namespace ternion::sparql
