#include "store/formats/jsonld/members.h"

#include <fmt/core.h>

#include <algorithm>

#include "store/rdf/term_checks.h"

namespace ternion::store {
namespace {

bool stands_for(const JsonLdContext& context, std::string_view key, std::string_view keyword) {
  if (key.starts_with('@') && is_jsonld_keyword(key)) return key == keyword;
  const TermDefinition* term = context.find(key);
  return term && term->iri == keyword;
}

bool has_key_for(const JsonLdContext& context, const Json& object, std::string_view keyword) {
  return std::ranges::any_of(
      object.items, [&](const Json& member) { return stands_for(context, member.key, keyword); });
}

}  // namespace

const TermDefinition& plain_term() {
  static const TermDefinition plain;
  return plain;
}

ExpandedObject::ExpandedObject(const Json& object, const Slot& slot, JsonLdContexts& contexts,
                               Job& job)
    : json_(object), context_(slot.context) {
  apply_contexts(slot, contexts);
  members_.reserve(object.items.size());
  add_members(object, *context_, contexts, job);
}

void ExpandedObject::apply_contexts(const Slot& slot, JsonLdContexts& contexts) {
  using Owner = JsonLdContexts::Owner;
  // A context that does not propagate ends at the next node that has properties of its own.
  if (context_->previous && !slot.is_in_map && !has_key_for(*context_, json_, "@value") &&
      !(json_.items.size() == 1 && has_key_for(*context_, json_, "@id"))) {
    context_ = context_->previous;
  }
  if (slot.term->context)
    context_ = &contexts.apply(*context_, *slot.term->context, Owner::property);
  if (const Json* local = json_.find("@context"))
    context_ = &contexts.apply(*context_, *local, Owner::node);
  type_context_ = context_;

  std::vector<std::tuple<std::string_view, std::string_view, const Json*>> scoped;
  for (const Json& member : json_.items) {
    if (!stands_for(*type_context_, member.key, "@type")) continue;
    for (const Json& type : member.as_items()) {
      const TermDefinition* term = type_context_->find(type.text);
      if (term && term->context) scoped.emplace_back(member.key, type.text, term->context);
    }
  }
  std::ranges::sort(scoped);
  for (const auto& [key, type, local] : scoped)
    context_ = &contexts.apply(*context_, *local, Owner::type);
}

void ExpandedObject::add_members(const Json& object, const JsonLdContext& context,
                                 JsonLdContexts& contexts, Job& job) {
  for (const Json& member : object.items) {
    if (member.key == "@context") continue;
    const TermDefinition* defined = context.find(member.key);
    const TermDefinition& term = defined ? *defined : plain_term();
    std::string name = context.expand(member.key, JsonLdContext::to_vocabulary).value_or("");
    constexpr size_t usual_name_bytes = size_t{64} << 10;
    if ((name_bytes_ += name.size()) > usual_name_bytes) {
      if (!memory_) memory_.emplace(contexts.budget(), "the keys of a JSON-LD object");
      memory_->resize(name_bytes_);
    }
    if (name == "@nest") {
      const JsonLdContext& inner =
          term.context ? contexts.apply(context, *term.context, JsonLdContexts::Owner::property)
                       : context;
      for (const Json& nested : member.as_items()) {
        require(nested.is_object() && !has_key_for(inner, nested, "@value"), nested,
                "@nest takes objects with properties");
        add_members(nested, inner, contexts, job);
      }
    } else if (is_jsonld_keyword(name)) {
      if (name != "@type" && name != "@included" && find(name)) {
        throw BadJsonLd{member.place, fmt::format("this object has {} twice", name)};
      }
      members_.push_back({std::move(name), &member, &plain_term(), &context});
    } else if (name.find(':') != std::string::npos) {
      if (member.is_null() && term.type != "@json") continue;
      members_.push_back({std::move(name), &member, &term, &context});
    } else if (!defined) {  // To map a key to null is to ask for it to be left out.
      job.notice(
          fmt::format("the JSON-LD key {} stands for no IRI, so its values are not loaded; "
                      "define it, or @vocab, in the @context",
                      quoted_start(member.key)));
    }
  }
}

const Json* ExpandedObject::find(std::string_view keyword) const {
  const auto found = std::ranges::find(members_, keyword, &Member::name);
  return found == members_.end() ? nullptr : found->value;
}

bool ExpandedObject::has_only(std::initializer_list<std::string_view> keywords) const {
  return std::ranges::all_of(members_, [&](const Member& member) {
    return std::ranges::find(keywords, member.name) != keywords.end();
  });
}

}  // namespace ternion::store
