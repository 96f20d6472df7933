// An object of a JSON-LD document, with its contexts applied and its keys expanded.
#pragma once

#include <vector>

#include "store/formats/jsonld/contexts.h"

namespace ternion::store {

/// A key and its value.
struct Member {
  std::string name;  ///< A keyword, or the IRI of a property.
  const Json* value;
  const TermDefinition* term;    ///< Never null.
  const JsonLdContext* context;  ///< In which the value is read.
};

/// Where a value stands.
struct Slot {
  const JsonLdContext* context;
  const TermDefinition* term;  ///< Of the property that has the value. Never null.
  bool is_in_map = false;
};

/// The definition of a key that has none.
const TermDefinition& plain_term();

class ExpandedObject {
 public:
  /// Members inside @nest count as the object's own. A key that stands for no IRI is left out, as
  /// JSON-LD demands, and the job gets a notice.
  ExpandedObject(const Json& object, const Slot& slot, JsonLdContexts& contexts, Job& job);

  const Json& json() const { return json_; }
  const std::vector<Member>& members() const { return members_; }
  const JsonLdContext& context() const { return *context_; }

  /// In which the values of @type are expanded: without the contexts that those types bring.
  const JsonLdContext& type_context() const { return *type_context_; }

  /// The value of a keyword, or null.
  const Json* find(std::string_view keyword) const;

  bool has_only(std::initializer_list<std::string_view> keywords) const;

 private:
  void apply_contexts(const Slot& slot, JsonLdContexts& contexts);
  void add_members(const Json& object, const JsonLdContext& context, JsonLdContexts& contexts,
                   Job& job);

  const Json& json_;
  const JsonLdContext* context_;
  const JsonLdContext* type_context_ = nullptr;
  std::vector<Member> members_;
  size_t name_bytes_ = 0;
  std::optional<Reservation> memory_;  ///< Only once the names are long.
};

}  // namespace ternion::store
