#include "store/formats/jsonld/term_definer.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <tuple>

#include "store/formats/json/canonical_json.h"
#include "store/rdf/iri.h"
#include "store/rdf/term_checks.h"

namespace ternion::store {
namespace {

/// How many terms may each be defined by way of the next.
constexpr size_t longest_term_chain = 100;

bool is_among(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, text) != choices.end();
}

bool is_iri_or_blank(std::string_view text) {
  return is_absolute_iri(text) || text.starts_with("_:");
}

uint8_t checked_containers(const Json& member) {
  constexpr std::string_view names[] = {"@list", "@set",  "@index", "@language",
                                        "@id",   "@type", "@graph"};
  unsigned containers = 0;
  if (member.is_null()) return 0;
  for (const Json& item : member.as_items()) {
    const auto* name = std::ranges::find(names, item.text);
    require(name != std::end(names), item, "this is no kind of @container");
    containers |= 1U << (name - std::begin(names));
  }
  const unsigned kinds = containers & ~set_container;
  require(containers != (list_container | set_container) &&
              (std::popcount(kinds) <= 1 || kinds == (graph_container | id_container) ||
               kinds == (graph_container | index_container)),
          member, "these kinds of @container do not go together");
  return containers;
}

bool have_same_meaning(const TermDefinition& a, const TermDefinition& b) {
  const auto fields = [](const TermDefinition& term) {
    std::string context;
    if (term.context) append_canonical_json(context, *term.context);
    return std::tuple(term.iri, term.type, term.language, term.direction, term.index, context,
                      term.containers, term.is_reverse, term.is_prefix);
  };
  return fields(a) == fields(b);
}

/// The algorithm "Create Term Definition" of the JSON-LD 1.1 API.
class TermDefiner {
 public:
  TermDefiner(JsonLdContext& context, const ContextMembers& members, bool overrides_protected,
              Reservation& memory)
      : context_(context),
        members_(members),
        overrides_protected_(overrides_protected),
        memory_(memory) {
    const auto flag = members.find("@protected");
    protects_ = flag != members.end() && checked_flag(*flag->second);
  }

  /// Does nothing unless the object has the term, and it is not yet defined.
  void define(std::string_view term) {
    const auto member = members_.find(term);
    if (member == members_.end() ||
        is_among(term, {"@base", "@direction", "@import", "@language", "@propagate", "@protected",
                        "@version", "@vocab"})) {
      return;
    }
    const Json& value = *member->second;
    if (const auto state = finished_.find(term); state != finished_.end()) {
      return require(state->second, value, "this term is defined by way of itself");
    }
    if (++depth_ > longest_term_chain) {
      throw BadJsonLd{
          value.place,
          fmt::format("more than {} terms are defined by each other", longest_term_chain),
          Fault::limit};
    }
    finished_[value.key] = false;
    replace(value);
    finished_[value.key] = true;
    --depth_;
  }

 private:
  void replace(const Json& value) {
    const std::string_view term = value.key;
    require(!term.empty(), value, "a term cannot be empty");
    if (term == "@type") {
      require(!value.items.empty() && std::ranges::all_of(value.items,
                                                          [](const Json& member) {
                                                            return member.key == "@protected" ||
                                                                   (member.key == "@container" &&
                                                                    member.text == "@set");
                                                          }),
              value, "@type can only be given @protected, and the @container @set");
    } else if (looks_like_keyword(term)) {
      return require(!is_jsonld_keyword(term), value, "a keyword cannot be redefined");
    }

    const TermDefinition* old = context_.find(term);
    context_.terms[term] = nullptr;
    std::optional<TermDefinition> made = make(value);
    if (old && old->is_protected && !overrides_protected_) {
      require(made && have_same_meaning(*old, *made), value, "this term is protected");
      context_.terms[term] = old;
    } else if (made) {
      context_.has_protected_terms |= made->is_protected;
      made->name = term;
      memory_.grow(made->iri.size() + made->type.size());
      context_.terms[term] = &context_.definitions.emplace_front(std::move(*made));
    }
  }

  /// None for a term that JSON-LD says to ignore.
  std::optional<TermDefinition> make(const Json& value) {
    require(value.is_null() || value.is_string() || value.is_object(), value,
            "a term's definition must be a string, an object or null");
    TermDefinition made{.is_protected = protects_};
    const Json* reverse = value.find("@reverse");
    const Json* id = value.is_object() ? value.find("@id") : &value;
    require(!reverse || (!id && !value.find("@nest") && reverse->is_string()), value,
            "@reverse must be a string, and stand without @id and @nest");
    if (reverse) id = reverse;
    require(!id || id->is_null() || id->is_string(), value, "@id must be a string or null");
    if (id && looks_like_keyword(id->text) && (reverse || !is_jsonld_keyword(id->text))) {
      return std::nullopt;
    }

    made.is_reverse = reverse != nullptr;
    if (id && id->is_string() && (id->text != value.key || reverse)) {
      set_given_iri(made, value, *id);
    } else if (!id || !id->is_null()) {
      made.iri = implied_iri(value);
    }
    for (const Json& member : value.items) apply(made, value.key, member);

    require(!made.is_reverse || (made.containers & ~(set_container | index_container)) == 0, value,
            "a reverse property takes only the containers @set and @index");
    require(made.index.empty() || (made.containers & index_container), value,
            "@index needs the @container @index");
    if (made.containers & type_container) {
      if (made.type.empty()) made.type = "@id";
      require(is_among(made.type, {"@id", "@vocab"}), value,
              "a type map takes only the @type @id or @vocab");
    }
    return made;
  }

  void set_given_iri(TermDefinition& made, const Json& value, const Json& id) {
    const std::string_view term = value.key;
    made.iri = expand(id.text);
    require(made.iri.empty() || is_iri_or_blank(made.iri) ||
                (is_jsonld_keyword(made.iri) && made.iri != "@context" && !made.is_reverse),
            id, "a term must stand for an absolute IRI or a keyword");
    const size_t colon = term.find(':', 1);
    if (colon < term.size() - 1 || term.find('/') != std::string_view::npos) {
      finished_[term] = true;
      require(expand(term) == made.iri, value, "a term that is an IRI cannot stand for another");
    } else if (value.is_string() && term.find(':') == std::string_view::npos && !made.iri.empty()) {
      made.is_prefix = made.iri.starts_with("_:") ||
                       std::string_view(":/?#[]@").find(made.iri.back()) != std::string_view::npos;
    }
  }

  std::string implied_iri(const Json& value) {
    const std::string_view term = value.key;
    if (const size_t colon = term.find(':', 1); colon != std::string_view::npos) {
      if (term.substr(colon).starts_with("://")) return std::string(term);
      define(term.substr(0, colon));
      const TermDefinition* prefix = context_.find(term.substr(0, colon));
      return prefix ? std::string(prefix->iri).append(term.substr(colon + 1)) : std::string(term);
    }
    if (term == "@type") return std::string(term);
    require(context_.vocabulary.has_value(), value,
            "this term needs an @id, as there is no @vocab");
    return std::string(*context_.vocabulary).append(term);
  }

  void apply(TermDefinition& made, std::string_view term, const Json& member) {
    if (member.key == "@type") {
      require(member.is_string(), member, "@type must be a string");
      made.type = expand(member.text);
      require(is_among(made.type, {"@id", "@vocab", "@json", "@none"}) || !iri_problem(made.type),
              member, "@type must be an IRI, @id, @vocab, @json or @none");
    } else if (member.key == "@container") {
      made.containers = checked_containers(member);
    } else if (member.key == "@index") {
      require(member.is_string() && is_absolute_iri(expand(member.text)), member,
              "@index must name a property");
      made.index = member.text;
    } else if (member.key == "@context") {
      made.context = &member;
    } else if (member.key == "@language") {
      made.language = checked_language(member);
    } else if (member.key == "@direction") {
      made.direction = checked_direction(member);
    } else if (member.key == "@protected") {
      made.is_protected = checked_flag(member);
    } else if (member.key == "@prefix") {
      made.is_prefix = checked_flag(member) && !made.iri.empty();
      require(term.find_first_of(":/") == std::string_view::npos &&
                  !(made.is_prefix && is_jsonld_keyword(made.iri)),
              member, "this term cannot be a prefix");
    } else if (member.key == "@nest") {
      require(member.is_string() && (member.text == "@nest" || !is_jsonld_keyword(member.text)),
              member, "@nest must be a term or @nest");
    } else if (member.key != "@id" && member.key != "@reverse") {
      throw BadJsonLd{member.place,
                      quoted_start(member.key) + " is not supported in a term's definition"};
    }
  }

  /// Defines first the terms that the text depends on. Empty if it stands for nothing.
  std::string expand(std::string_view text) {
    if (!looks_like_keyword(text)) define(text);
    if (const size_t colon = text.find(':', 1); colon != std::string_view::npos &&
                                                !text.starts_with("_:") &&
                                                !text.substr(colon).starts_with("://")) {
      define(text.substr(0, colon));
    }
    return context_.expand(text, JsonLdContext::to_vocabulary).value_or("");
  }

  JsonLdContext& context_;
  const ContextMembers& members_;
  bool overrides_protected_;
  Reservation& memory_;
  bool protects_;
  boost::unordered_flat_map<std::string_view, bool> finished_;  ///< False while being defined.
  size_t depth_ = 0;
};

}  // namespace

void define_terms(JsonLdContext& context, const ContextMembers& members, bool overrides_protected,
                  Reservation& memory) {
  TermDefiner definer(context, members, overrides_protected, memory);
  for (const auto& member : members) definer.define(member.first);
}

bool checked_flag(const Json& member) {
  if (member.kind == Json::Kind::boolean) return member.text == "true";
  throw BadJsonLd{member.place, fmt::format("{} must be true or false", member.key)};
}

}  // namespace ternion::store
