#include "store/formats/rdfxml/read_rdfxml.h"

#include <fmt/core.h>

#include "store/formats/rdfxml/rdfxml_parser.h"
#include "store/formats/reading/blank_stem.h"
#include "store/formats/reading/in_order.h"
#include "store/formats/xml/xml_splitter.h"

namespace ternion::store {
namespace {

/// Some children of rdf:RDF, and what a parser of their own made of them.
struct NodesPiece {
  std::string text;
  uint64_t number = 0;

  bool is_parsed = false;
  std::vector<QuadBatch> batches;
  std::optional<Reservation> memory;
  TermTable claimed_ids;
  TextPosition extent;
};

/// One parser goes through the whole document, but passes over the pieces that others have parsed
/// without a fault. So it alone reports and rejects, and does as if there were no others.
class RdfXmlReader {
 public:
  RdfXmlReader(Input& input, const ReadOptions& options, Job& job, const QuadSink& sink,
               size_t piece_size)
      : input_(input),
        strict_{.base = options.base, .memory = options.memory},
        job_(job),
        sink_(sink),
        splitter_(input, piece_size, job),
        whole_(input, options, blank_stem_, job, sink) {}

  Prefixes read() && {
    if (!splitter_.head().empty()) whole_.xml().feed(splitter_.head());
    if (whole_.is_between_nodes()) read_pieces();
    whole_.xml().parse(job_, *strict_.memory, splitter_.take_rest());
    whole_.flush();
    return std::move(whole_.prefixes());
  }

 private:
  void read_pieces() {
    uint64_t count = 0;
    process_in_order<NodesPiece>(
        [&](NodesPiece& piece) {
          piece.text = splitter_.next();
          piece.number = count++;
          return !piece.text.empty();
        },
        [&](NodesPiece& piece) { parse(piece); },
        [&](NodesPiece& piece, const std::exception_ptr& failure) {
          if (failure) std::rethrow_exception(failure);
          deliver(piece);
        });
  }

  void parse(NodesPiece& piece) const {
    Reservation& memory = piece.memory.emplace(*strict_.memory, "a piece of RDF/XML");
    const QuadSink keep = [&](QuadBatch&& batch) {
      job_.check();
      memory.grow(batch.terms.bytes());
      piece.batches.push_back(std::move(batch));
    };
    try {
      RdfXmlParser parser(input_, strict_, fmt::format("{}{}_", blank_stem_, piece.number), job_,
                          keep);
      parser.xml().feed(splitter_.head());
      parser.xml().set_position({});
      parser.xml().feed(piece.text);
      piece.extent = parser.xml().position();
      parser.xml().feed(splitter_.tail(), /*last=*/true);
      parser.flush();
      piece.claimed_ids = parser.elements().take_claimed_ids();
      piece.is_parsed = true;
    } catch (const Error&) {
      piece.batches.clear();
      memory.release();
    }
  }

  void deliver(NodesPiece& piece) {
    job_.check();
    if (!piece.is_parsed || !whole_.elements().claim_ids(piece.claimed_ids)) {
      whole_.xml().feed(piece.text);
      whole_.flush();
      return;
    }
    TextPosition position = whole_.xml().position();
    position.advance(piece.extent);
    whole_.xml().set_position(position);
    for (QuadBatch& batch : piece.batches) sink_(std::move(batch));
  }

  Input& input_;
  const ReadOptions strict_;
  Job& job_;
  const QuadSink& sink_;
  const std::string blank_stem_ = new_blank_stem();
  XmlSplitter splitter_;
  RdfXmlParser whole_;
};

}  // namespace

Prefixes read_rdfxml(Input& input, const ReadOptions& options, Job& job, const QuadSink& sink,
                     size_t piece_size) {
  return RdfXmlReader(input, options, job, sink, piece_size).read();
}

}  // namespace ternion::store
