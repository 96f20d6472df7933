#include "sparql/rows/terms.h"

#include <fmt/core.h>

#include <charconv>

#include "store/control/error.h"
#include "store/dictionary/dictionary.h"
#include "store/ids/inline_numbers.h"
#include "store/ids/inline_terms.h"
#include "store/rdf/term_checks.h"
#include "store/rdf/vocabulary.h"
#include "store/xsd/floating.h"

namespace ternion::sparql {
namespace {

// Blank nodes are labelled by their numbers: "b7" in the store, "n7" where a query made them.
void print_blank(Id id, Term& out) {
  std::array<char, 24> label = {is_local(id) ? 'n' : 'b'};
  const char* end = std::to_chars(&label[1], &label.back(), payload_of(id) & ~local_bit).ptr;
  out.set_blank({label.data(), end});
}

Id blank_id(std::string_view label) {
  uint64_t number = 0;
  std::from_chars(label.data() + 1, label.data() + label.size(), number);
  return make_id(Tag::blank, label[0] == 'n' ? local_bit | number : number);
}

}  // namespace

Id LocalTerms::intern(Tag tag, TermView term, const std::function<Id()>& stored) {
  const uint64_t hash = term.hash();
  Shard& shard = shards_[hash >> 61];
  std::unique_lock lock(shard.mutex);
  if (const auto known = shard.table.find(term, hash)) return shard.ids[*known];
  lock.unlock();

  constexpr size_t bytes_around_a_term = 128;
  memory_.grow(term.bytes().size() + bytes_around_a_term);
  const Id id = stored();
  lock.lock();
  const uint32_t number = shard.table.intern(term, hash);
  if (number == shard.ids.size()) {
    shard.ids.push_back(
        id != no_id
            ? id
            : make_id(tag, local_bit | (terms_.push_back(shard.table[number]) - terms_.begin())));
  }
  return shard.ids[number];
}

Id Terms::id(TermView term) {
  if (!term) return no_id;
  if (term.is_blank()) return blank_id(term.value());
  if (term.is_triple()) {
    const auto [subject, predicate, object] = term.parts();
    return triple_id({id(subject), id(predicate), id(object)});
  }
  if (const Id value = inline_id(term)) return value;
  return local_->intern(store::stored_tag(term), term, [&] { return stored_.find(term); });
}

Id Terms::id(double value) {
  if (const Id fitting = double_id(value)) return fitting;
  return id(Term::typed(xsd::canonical_double(value), xsd::float64));
}

Id Terms::id(int64_t value) {
  if (const Id fitting = integer_id(value)) return fitting;
  return id(Term::typed(std::to_string(value), xsd::integer));
}

Id Terms::triple_id(const std::array<Id, 3>& parts) {
  size_t depth = 1;
  for (Id inner = parts[2]; tag_of(inner) == Tag::triple; inner = triple_parts(inner)[2]) {
    if (++depth <= deepest_triple_nesting) continue;
    throw Error(Fault::limit,
                fmt::format("triple terms nest more than {} deep", deepest_triple_nesting));
  }
  return local_->intern(Tag::triple, store::StoredTriple(parts).term(),
                        [&] { return stored_.find_triple(parts); });
}

std::array<Id, 3> Terms::triple_parts(Id id) {
  return is_local(id) ? store::StoredTriple::parts_of(local_->read(id)) : stored_.read_triple(id);
}

TermView Terms::term(Id id) {
  const Tag tag = tag_of(id);
  if (tag == Tag::special) return {};
  if (tag < Tag::triple) return is_local(id) ? local_->read(id) : stored_.read(id);
  Term& out = scratch();
  if (tag == Tag::triple) {
    // Level by level, since a copy for each would take its depth times its size.
    auto parts = triple_parts(id);
    out.set_triple(term(parts[0]), term(parts[1]), {});
    while (tag_of(parts[2]) == Tag::triple) {
      parts = triple_parts(parts[2]);
      out.append(Term::triple(term(parts[0]), term(parts[1]), {}).view().bytes());
    }
    out.append(term(parts[2]).bytes());
  } else if (tag == Tag::blank) {
    print_blank(id, out);
  } else {
    print_inline(id, out);
  }
  return out;
}

void Terms::release() {
  stored_.release();
  scratch_used_ = 0;
}

Term& Terms::scratch() {
  if (scratch_used_ == scratch_.size()) scratch_.emplace_back();
  return scratch_[scratch_used_++];
}

}  // namespace ternion::sparql
