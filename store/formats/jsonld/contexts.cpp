#include "store/formats/jsonld/contexts.h"

#include <fmt/core.h>

#include "store/formats/json/canonical_json.h"
#include "store/formats/jsonld/term_definer.h"
#include "store/rdf/iri.h"
#include "store/rdf/term_checks.h"

namespace ternion::store {
namespace {

constexpr size_t most_stacked_contexts = 2'000;
constexpr size_t deepest_context_files = 32;

/// Scoped contexts are applied anew on each context that they meet, so the terms defined can far
/// outnumber those written.
constexpr size_t spare_definitions = 1'000'000;

void apply_settings(JsonLdContext& context, const ContextMembers& members, bool is_inline) {
  const auto member = [&](std::string_view key) {
    const auto found = members.find(key);
    return found == members.end() ? nullptr : found->second;
  };
  if (const Json* version = member("@version")) {
    require(version->kind == Json::Kind::number && version->text == "1.1", *version,
            "only @version 1.1 is supported");
  }
  if (const Json* base = member("@base"); base && is_inline) {
    require(base->is_null() || (base->is_string() && (context.base || is_absolute_iri(base->text))),
            *base, "@base must be an IRI or null");
    context.base = base->is_null()
                       ? std::nullopt
                       : std::optional(resolve_iri(context.base.value_or(""), base->text));
    if (const auto problem = base_problem(context.base.value_or(""))) {
      throw BadJsonLd{base->place, *problem, Fault::limit};
    }
  }
  if (const Json* vocabulary = member("@vocab")) {
    require(vocabulary->is_null() || vocabulary->is_string(), *vocabulary,
            "@vocab must be an IRI or null");
    context.vocabulary = vocabulary->is_null()
                             ? std::nullopt
                             : context.expand(vocabulary->text, JsonLdContext::to_either);
  }
  if (const Json* language = member("@language")) context.language = checked_language(*language);
  if (const Json* direction = member("@direction"))
    context.direction = checked_direction(*direction);
  if (const Json* propagate = member("@propagate")) checked_flag(*propagate);
}

}  // namespace

JsonLdContexts::JsonLdContexts(const JsonDocument& document,
                               const std::optional<std::filesystem::path>& folder, std::string base,
                               Job& job, MemoryBudget& budget)
    : document_(document),
      job_(job),
      budget_(budget),
      memory_(budget, "the contexts of JSON-LD"),
      contexts_(1),
      steps_left_(spare_definitions + document.text().size() / 8) {
  if (folder) folder_iri_ = file_iri(*folder / "");
  contexts_.front().base = std::move(base);
}

const JsonLdContext& JsonLdContexts::apply(const JsonLdContext& active, const Json& local,
                                           Owner owner) {
  // In an array of documents, each repeats the same context.
  std::string text;
  if (owner == Owner::node) append_canonical_json(text, local);
  const std::lock_guard lock(mutex_);
  const Json* first_like_it =
      owner == Owner::node ? written_.try_emplace(std::move(text), &local).first->second : &local;
  const JsonLdContext*& known = known_[{&active, first_like_it, owner}];
  if (known) return *known;
  try {
    known = &apply_whole(active, local, owner, 0);
  } catch (const BadJsonLd& bad) {
    throw error_of(bad);
  }
  return *known;
}

/// The value of one @context, inline or of a file, which may say that it does not propagate.
const JsonLdContext& JsonLdContexts::apply_whole(const JsonLdContext& active, const Json& local,
                                                 Owner owner, size_t file_depth) {
  const JsonLdContext& result = apply_each(active, local, owner, file_depth);
  const Json* flag = local.find("@propagate");
  const bool propagates = flag ? checked_flag(*flag) : owner != Owner::type || file_depth > 0;
  if (propagates || result.previous) return result;
  JsonLdContext& confined = derive(result, local);
  confined.previous = active.previous ? active.previous : &active;
  return confined;
}

const JsonLdContext& JsonLdContexts::apply_each(const JsonLdContext& active, const Json& local,
                                                Owner owner, size_t file_depth) {
  const JsonLdContext* result = &active;
  for (const Json& item : local.as_items()) {
    spend(1, item);
    if (item.is_null()) {
      require(owner == Owner::property || !result->has_protected_terms, item,
              "a context with protected terms cannot be cleared");
      result = &initial();
    } else if (item.is_string()) {
      require(file_depth < deepest_context_files, item, "these contexts include each other");
      // Many nodes may each name the same file.
      const Json& loaded = load(item);
      const auto key = std::tuple(result, &loaded, owner);
      if (!known_.contains(key))
        known_.emplace(key, &apply_whole(*result, loaded, owner, file_depth + 1));
      result = known_.at(key);
    } else {
      require(item.is_object(), item, "a context must be an object, a file's name or null");
      result = &apply_object(*result, item, owner, file_depth == 0);
    }
  }
  return *result;
}

const JsonLdContext& JsonLdContexts::apply_object(const JsonLdContext& active, const Json& object,
                                                  Owner owner, bool is_inline) {
  ContextMembers members;
  for (const Json& member : object.items) members.emplace(member.key, &member);
  if (const Json* import = object.find("@import")) {
    require(import->is_string(), *import, "@import must be a file's name");
    const Json& imported = load(*import);
    require(imported.is_object() && !imported.find("@import"), *import,
            "an imported context must be one object, with no @import of its own");
    for (const Json& member : imported.items) members.emplace(member.key, &member);
  }
  spend(members.size(), object);
  JsonLdContext& context = derive(active, object);
  apply_settings(context, members, is_inline);
  define_terms(context, members, owner == Owner::property, memory_);
  return context;
}

JsonLdContext& JsonLdContexts::derive(const JsonLdContext& active, const Json& local) {
  if (active.depth == most_stacked_contexts) {
    throw BadJsonLd{local.place,
                    fmt::format("more than {} contexts apply at once", most_stacked_contexts),
                    Fault::limit};
  }
  memory_.grow((active.base ? active.base->size() : 0) +
               (active.vocabulary ? active.vocabulary->size() : 0));
  return contexts_.emplace_back(JsonLdContext{.below = &active,
                                              .depth = active.depth + 1,
                                              .previous = active.previous,
                                              .base = active.base,
                                              .vocabulary = active.vocabulary,
                                              .language = active.language,
                                              .direction = active.direction,
                                              .has_protected_terms = active.has_protected_terms});
}

/// The @context in the file that the string names.
const Json& JsonLdContexts::load(const Json& reference) {
  const auto refuse = [&](std::string_view why, Fault fault) {
    return BadJsonLd{reference.place,
                     fmt::format("the context {} {}", quoted_start(reference.text), why), fault};
  };
  std::string referrer = folder_iri_.value_or("file:///");
  for (const auto& [url, file] : files_) {
    if (file.holds(reference.place)) referrer = url;
  }
  const std::string url = resolve_iri(referrer, reference.text);
  if (!url.starts_with("file:///")) {
    throw refuse("is remote, and is not fetched; put it inline, or save it and name that file",
                 Fault::invalid);
  }
  if (!folder_iri_) throw refuse("is a file, and this document may read none", Fault::forbidden);

  auto file = files_.find(url);
  if (file == files_.end()) {
    const std::string path = percent_decode(url.substr(7, url.find_first_of("?#") - 7));
    if (std::error_code unreadable; !std::filesystem::is_regular_file(path, unreadable)) {
      throw refuse("is no file", Fault::not_found);
    }
    Input input = Input::file(path);
    Job reading(job_.remaining());  // Its bytes are no part of the document's progress.
    file = files_.try_emplace(url, input, reading, budget_).first;
  }
  const Json* context = file->second.root().find("@context");
  if (!context) throw refuse("holds no @context", Fault::syntax);
  return *context;
}

void JsonLdContexts::spend(size_t steps, const Json& local) {
  job_.check();
  if (steps > steps_left_) {
    throw BadJsonLd{local.place, "the contexts define too many terms for a document of this size",
                    Fault::limit};
  }
  steps_left_ -= steps;
  memory_.grow(steps * 2 * sizeof(TermDefinition));
}

Error JsonLdContexts::error_of(const BadJsonLd& bad) const {
  const std::lock_guard lock(mutex_);
  const JsonDocument* holder = &document_;
  for (const auto& [url, file] : files_) {
    if (file.holds(bad.place)) holder = &file;
  }
  return holder->error_at(holder->offset_of(bad.place), bad.cause, bad.fault);
}

}  // namespace ternion::store
