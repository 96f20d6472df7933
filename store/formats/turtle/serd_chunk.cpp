#include "store/formats/turtle/serd_chunk.h"

#include <fmt/core.h>
#include <serd/serd.h>

#include <exception>
#include <memory>

#include "store/formats/turtle/quad_stage.h"
#include "store/formats/turtle/serd_causes.h"
#include "store/rdf/iri.h"
#include "store/rdf/term_checks.h"
#include "store/rdf/vocabulary.h"

namespace ternion::store {
namespace {

constexpr SerdNode no_node{};

std::string_view text_of(const SerdNode& node) {
  return {reinterpret_cast<const char*>(node.buf), node.n_bytes};
}

std::string_view unguarded(std::string_view name) {
  return name.substr(name.starts_with(name_guard) ? name_guard.size() : 0);
}

SerdSyntax serd_syntax(RdfFormat format) {
  switch (format) {
    case RdfFormat::ntriples: return SERD_NTRIPLES;
    case RdfFormat::nquads: return SERD_NQUADS;
    case RdfFormat::trig: return SERD_TRIG;
    default: return SERD_TURTLE;
  }
}

/// One pass of a fresh Serd reader over a chunk.
class SerdPass {
 public:
  SerdPass(const Chunk& chunk, const NamespaceCodes* codes, Directives& directives,
           QuadBatch& batch, const Job& job)
      : chunk_(chunk),
        codes_(codes),
        directives_(directives),
        quads_(batch, chunk.memory),
        job_(job) {}

  SerdPass& ignoring_directives() {
    applies_directives_ = false;
    return *this;
  }

  /// Serd is given `page_size` bytes at a time, and an error's offset is right to within that.
  std::optional<ChunkError> run(size_t page_size) {
    const std::unique_ptr<SerdReader, decltype(&serd_reader_free)> reader(
        serd_reader_new(serd_syntax(chunk_.format), this, nullptr,
                        applies_directives_ ? on_base : nullptr,
                        applies_directives_ ? on_prefix : nullptr, on_statement, nullptr),
        serd_reader_free);
    serd_reader_set_strict(reader.get(), true);
    serd_reader_set_error_sink(reader.get(), on_error, this);
    const SerdStatus status = serd_reader_read_source(
        reader.get(), on_read, [](void*) { return 0; }, this, nullptr, page_size);
    if (exception_) std::rethrow_exception(exception_);
    quads_.flush();
    // On junk, the N-Quads reader stops with the status of an empty file and no message.
    if (!error_ && status != SERD_SUCCESS) {
      error_ = {page_begin_, "expected a statement: a subject, a predicate and an object"};
    }
    return std::move(error_);
  }

 private:
  /// The node that last stood in one position, which the next quad often repeats.
  struct Recent {
    std::optional<SerdType> type;
    std::string text;
  };

  static size_t on_read(void* page, size_t /*size*/, size_t count, void* handle) {
    auto& pass = *static_cast<SerdPass*>(handle);
    // Serd reads on after some errors, even when strict.
    if (pass.error_ || pass.exception_) return 0;
    pass.page_begin_ = pass.page_end_;
    pass.page_end_ += pass.chunk_.text.copy(static_cast<char*>(page), count, pass.page_begin_);
    return pass.page_end_ - pass.page_begin_;
  }

  /// No exception may pass through Serd's frames.
  static SerdStatus guarded(void* handle, auto action) {
    auto& pass = *static_cast<SerdPass*>(handle);
    try {
      if (!pass.error_ && !pass.exception_) action(pass);
    } catch (...) {
      pass.exception_ = std::current_exception();
    }
    return pass.error_ || pass.exception_ ? SERD_ERR_BAD_SYNTAX : SERD_SUCCESS;
  }

  static SerdStatus on_error(void* handle, const SerdError* error) {
    return guarded(handle, [&](SerdPass& pass) {
      pass.error_ = explain_serd_error(pass.chunk_, pass.page_begin_, error->fmt, *error->args);
    });
  }

  static SerdStatus on_base(void* handle, const SerdNode* iri) {
    return guarded(handle, [&](SerdPass& pass) {
      std::string base = resolve_iri(pass.directives_.base, text_of(*iri));
      if (const auto problem = base_problem(base)) {
        pass.error_ = {0, *problem, Fault::limit};
      } else {
        pass.directives_.base = std::move(base);
      }
    });
  }

  static SerdStatus on_prefix(void* handle, const SerdNode* name, const SerdNode* iri) {
    return guarded(handle, [&](SerdPass& pass) {
      pass.directives_.prefixes[std::string(unguarded(text_of(*name)))] =
          resolve_iri(pass.directives_.base, text_of(*iri));
    });
  }

  static SerdStatus on_statement(void* handle, SerdStatementFlags /*flags*/, const SerdNode* graph,
                                 const SerdNode* subject, const SerdNode* predicate,
                                 const SerdNode* object, const SerdNode* datatype,
                                 const SerdNode* language) {
    return guarded(handle, [&](SerdPass& pass) {
      pass.stage(0, *subject);
      pass.stage(1, *predicate);
      if (object->type == SERD_LITERAL) {
        pass.set_literal(*object, datatype, language);
      } else {
        pass.set_resource(2, *object);
      }
      pass.stage(3, graph ? *graph : no_node);
      pass.quads_.end_quad();
      if (++pass.count_ % 8192 == 0) pass.job_.check();
    });
  }

  void stage(size_t position, const SerdNode& node) {
    Recent& recent = recent_[position];
    if (node.type == recent.type && text_of(node) == recent.text) return;
    recent.type = node.type;
    recent.text = text_of(node);
    set_resource(position, node);
  }

  void set_resource(size_t position, const SerdNode& node) {
    if (node.type == SERD_NOTHING) return quads_.set(position, {});
    if (node.type != SERD_BLANK) return quads_.set(position, TermMark::iri, iri_of(node));
    const std::string_view label = text_of(node);
    // Serd's own labels are 'b' and a number.
    quads_.set(position, TermMark::blank,
               {label.starts_with(name_guard) ? "" : chunk_.blank_stem, label.substr(1)});
  }

  /// Valid until the next call.
  SplitText iri_of(const SerdNode& node) {
    const std::string_view text = text_of(node);
    if (node.type == SERD_CURIE) return expand_name(text);
    if (codes_) return codes_->expand(text);
    if (is_absolute_iri(text)) return {text};
    if (text.starts_with('#')) {
      if (document_.empty()) document_ = resolve_iri(directives_.base, "");
      return {document_, text};
    }
    if (!text.empty() && text.find_first_of("./?") > 0 && text.find("/.") > text.size()) {
      if (folder_.empty()) folder_ = resolve_iri(directives_.base, "./");
      return {folder_, text};
    }
    resolved_ = resolve_iri(directives_.base, text);
    return {resolved_};
  }

  SplitText expand_name(std::string_view name) {
    size_t colon = 0;
    size_t hash = 0;
    for (; colon < name.size() && name[colon] != ':'; ++colon) hash = hash * 3 + name[colon];
    const std::string_view prefix = unguarded(name.substr(0, colon));
    const Prefixes::value_type*& known = recent_prefixes_[hash % recent_prefixes_.size()];
    if (!known || known->first != prefix) {
      const auto found = directives_.prefixes.find(prefix);
      known = found == directives_.prefixes.end() ? nullptr : &*found;
    }
    if (known && colon < name.size()) return {known->second, name.substr(colon + 1)};
    refuse_name(name);
    return {};
  }

  /// Serd gives no place for a node, so this finds the first token with the name's prefix.
  void refuse_name(std::string_view name) {
    if (error_) return;
    const size_t colon = name.find(':');
    if (colon == std::string_view::npos) {
      error_ = {page_begin_, fmt::format("expected an IRI or a prefixed name, not '{}'", name)};
      return;
    }
    LexicalNotes notes;
    Lexer lexer(chunk_.text, true, notes);
    Token token = lexer.next();
    while (token.kind != TokenKind::end &&
           !lexer.text_of(token).starts_with(name.substr(0, colon + 1))) {
      token = lexer.next();
    }
    error_ = {token.begin, fmt::format("the prefix '{:.200}' is not declared",
                                       unguarded(name.substr(0, colon + 1)))};
  }

  void set_literal(const SerdNode& node, const SerdNode* datatype, const SerdNode* language) {
    if (language) {
      literal_.set_language(text_of(node), text_of(*language));
    } else if (datatype) {
      const SplitText iri = iri_of(*datatype);
      datatype_.assign(iri.head).append(iri.tail);
      if (!error_ && implies_language(datatype_)) {
        error_ = {page_begin_, *datatype_problem(datatype_)};
      }
      literal_.set_typed(text_of(node), datatype_);
    } else {
      return quads_.set(2, TermMark::string, {text_of(node)});
    }
    quads_.set(2, literal_);
  }

  const Chunk& chunk_;
  const NamespaceCodes* codes_;
  Directives& directives_;
  QuadStage quads_;
  const Job& job_;
  bool applies_directives_ = true;
  size_t page_begin_ = 0;
  size_t page_end_ = 0;
  std::optional<ChunkError> error_;
  std::exception_ptr exception_;

  size_t count_ = 0;
  Term literal_;
  std::string datatype_;
  std::string resolved_;
  std::array<Recent, 4> recent_;
  std::array<const Prefixes::value_type*, 64> recent_prefixes_ = {};  ///< By a hash of the name.

  // What the common kinds of relative IRI are appended to, which spares resolving each one.
  std::string document_;
  std::string folder_;
};

}  // namespace

std::optional<ChunkError> parse_serd_chunk(const Chunk& chunk, const NamespaceCodes* codes,
                                           Directives& directives, QuadBatch& batch,
                                           const Job& job) {
  constexpr size_t page_size = 4096;
  auto error = SerdPass(chunk, codes, directives, batch, job).run(page_size);
  if (!error || error->fault == Fault::limit) return error;
  // Again, to learn the place. It has had its effect on the directives and the batch.
  QuadBatch unused;
  SerdPass pass(chunk, codes, directives, unused, job);
  return pass.ignoring_directives().run(1);
}

}  // namespace ternion::store
