#include "store/formats/turtle/rdf12_chunk.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "store/formats/turtle/batch_memory.h"
#include "store/rdf/term_checks.h"
#include "store/syntax/triple_expander.h"
#include "store/syntax/turtle_grammar.h"

namespace ternion::store {
namespace {

namespace kind = syntax::kind;
namespace rules = syntax::turtle_rules;
using syntax::Mistake;
using syntax::Node;

/// Reads statement by statement, and is TripleExpander's target.
class Rdf12Reader {
 public:
  using Value = uint32_t;  ///< A term's number in the batch.

  Rdf12Reader(const Chunk& chunk, Directives& directives, QuadBatch& batch)
      : chunk_(chunk),
        directives_(directives),
        batch_(batch),
        by_lines_(chunk.format == RdfFormat::ntriples || chunk.format == RdfFormat::nquads),
        terms_(by_lines_ ? std::string() : directives.base, directives.prefixes),
        default_graph_(batch.terms.intern({})),
        graph_(default_graph_) {}

  void read() {
    const char* end = chunk_.text.data() + chunk_.text.size();
    for (const char* at = chunk_.text.data();
         (at = syntax::skip_space(at, end)) != end || in_graph_;) {
      const char* stop =
          by_lines_ ? std::find_if(at, end, [](char c) { return c == '\n' || c == '\r'; }) : end;
      for (const Node& statement : builder_.parse(rule(), at, stop)) take(statement);
    }
  }

  Value leaf(const Node& node) {
    if (node.kind == kind::variable) throw Mistake(node, "a variable cannot stand in data");
    if (node.kind == kind::boolean && node.text != "true" && node.text != "false") {
      throw Mistake(node, "expected 'true' or 'false' in lower case");
    }
    if (node.kind == kind::blank_label) {
      term_.set_blank(node.text.substr(2));
    } else {
      terms_.read(node, term_);
    }
    return intern_term();
  }

  Value iri(std::string_view iri) {
    term_.set_iri(iri);
    return intern_term();
  }

  Value new_blank(const Node&) {
    std::array<char, 20> digits{};
    term_.set_blank(chunk_.blank_stem);
    term_.append({digits.data(), std::to_chars(digits.begin(), digits.end(), ++blanks_).ptr});
    return intern_term();
  }

  Value triple_term(Value subject, Value predicate, Value object) {
    size_t depth = 1;
    for (TermView inner = batch_.terms[object]; inner.is_triple(); inner = inner.parts()[2])
      ++depth;
    if (depth > deepest_triple_nesting) {  // An annotation adds a level without a bracket.
      throw Mistake(statement_,
                    fmt::format("triple terms nest more than {} deep", deepest_triple_nesting),
                    Fault::limit);
    }
    term_.set_triple(batch_.terms[subject], batch_.terms[predicate], batch_.terms[object]);
    return intern_term();
  }

  static void check_subject(const Node& node) { syntax::check_data_subject(node); }

  void add(Value subject, Value predicate, Value object) {
    batch_.quads.push_back({subject, predicate, object, graph_});
  }

 private:
  Value intern_term() {
    count_batch(batch_, chunk_.memory);
    return batch_.terms.intern(term_);
  }

  syntax::TreeBuilder::Rule rule() const {
    switch (chunk_.format) {
      case RdfFormat::ntriples: return rules::triple_line;
      case RdfFormat::nquads: return rules::quad_line;
      case RdfFormat::trig: return in_graph_ ? rules::graph_statement : rules::trig_statement;
      default: return rules::turtle_statement;
    }
  }

  void take(const Node& node) {
    statement_ = node.text.data();
    syntax::TripleExpander expander(*this);
    switch (node.kind) {
      case kind::triples:
        if (node.size == 1 && node[0].kind == kind::collection) {
          throw Mistake(node.text.end(), "expected a predicate after this collection");
        }
        return expander.expand(node);
      case kind::quad:
        return batch_.quads.push_back({leaf(node[0]), leaf(node[1]), expander.value(node[2]),
                                       node.size > 3 ? leaf(node[3]) : default_graph_});
      case kind::graph_start:
      case kind::graph_end:
        in_graph_ = node.kind == kind::graph_start;
        graph_ = node.size > 0 ? expander.value(node[0]) : default_graph_;
        return;
      default: return declare(node);
    }
  }

  void declare(const Node& directive) {
    terms_.declare(directive);
    if (directive.kind == kind::base) directives_.base = terms_.base();
    for (auto& [prefix, iri] : terms_.declared()) directives_.prefixes[prefix] = std::move(iri);
    terms_.declared().clear();
  }

  const Chunk& chunk_;
  Directives& directives_;
  QuadBatch& batch_;
  const bool by_lines_;
  syntax::TreeBuilder builder_{deepest_turtle_nesting, nullptr, chunk_.tree_memory};
  syntax::TermReader terms_;
  const char* statement_ = nullptr;
  Term term_;
  const Value default_graph_;
  Value graph_;
  bool in_graph_ = false;
  uint64_t blanks_ = 0;
};

}  // namespace

std::optional<ChunkError> parse_rdf12_chunk(const Chunk& chunk, Directives& directives,
                                            QuadBatch& batch) {
  try {
    Rdf12Reader(chunk, directives, batch).read();
    return std::nullopt;
  } catch (const Mistake& mistake) {
    return ChunkError{static_cast<size_t>(mistake.place() - chunk.text.data()), mistake.what(),
                      mistake.fault()};
  }
}

}  // namespace ternion::store
