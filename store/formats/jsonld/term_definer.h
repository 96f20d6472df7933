// Makes the term definitions of one @context object.
#pragma once

#include "store/formats/jsonld/context.h"

namespace ternion::store {

/// `members` are those of the object, by key. With `overrides_protected`, as in the context of a
/// property, protected terms may be redefined. `memory` counts their IRIs. Throws BadJsonLd.
using ContextMembers = boost::unordered_flat_map<std::string_view, const Json*>;
void define_terms(JsonLdContext& context, const ContextMembers& members, bool overrides_protected,
                  Reservation& memory);

/// The value of a member that must be true or false.
bool checked_flag(const Json& member);

}  // namespace ternion::store
