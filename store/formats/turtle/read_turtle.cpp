#include "store/formats/turtle/read_turtle.h"

#include <fmt/core.h>

#include <exception>
#include <functional>

#include "store/formats/reading/in_order.h"
#include "store/formats/reading/text_position.h"
#include "store/formats/turtle/parse_piece.h"
#include "store/formats/turtle/splitter.h"

namespace ternion::store {
namespace {

/// A piece on its way through the stages.
struct PieceInFlight {
  std::optional<Piece> piece;
  ParsedPiece parsed;
  TextPosition extent;
};

class TurtleStages {
 public:
  TurtleStages(Input& input, const ReadOptions& options, Job& job, const QuadSink& sink,
               size_t piece_size)
      : input_(input),
        options_(options),
        job_(job),
        sink_(sink),
        splitter_(input, options, piece_size, job) {}

  Prefixes run() {
    process_in_order<PieceInFlight>(std::bind_front(&TurtleStages::split, this),
                                    std::bind_front(&TurtleStages::parse, this),
                                    std::bind_front(&TurtleStages::deliver, this));
    return splitter_.take_prefixes();
  }

 private:
  bool split(PieceInFlight& work) {
    work.piece = splitter_.next();
    return work.piece && !splitter_.at_end();
  }

  void parse(PieceInFlight& work) const {
    if (!work.piece) return;
    work.parsed = parse_piece(*work.piece, options_.reject != nullptr, job_);
    work.extent = TextPosition::extent_of(work.piece->text);
  }

  void deliver(PieceInFlight& work, const std::exception_ptr& failure) {
    if (failure) std::rethrow_exception(failure);
    if (!work.piece) {
      throw Error(Fault::limit,
                  fmt::format("the statement after this is longer than the limit of {} MiB",
                              longest_statement >> 20),
                  position_.location(input_.name(), "", 0));
    }
    report(work.piece->text, work.parsed.rejections);
    position_.advance(work.extent);
    const Reservation batch_memory = std::move(work.piece->batch_memory);
    work.piece.reset();
    if (!work.parsed.batch.quads.empty()) sink_(std::move(work.parsed.batch));
  }

  void report(std::string_view text, const std::vector<Rejection>& rejections) const {
    TextCursor cursor(text, position_);
    for (const Rejection& bad : rejections) {
      const Location location = cursor.locate(input_.name(), bad.error.offset);
      if (!options_.reject) throw Error(bad.error.fault, bad.error.cause, location);
      options_.reject(Error(bad.error.fault, bad.error.cause, location),
                      text.substr(bad.begin, bad.end - bad.begin));
    }
  }

  const Input& input_;
  const ReadOptions& options_;
  Job& job_;
  const QuadSink& sink_;
  Splitter splitter_;
  TextPosition position_;  ///< Where the next piece to be delivered starts.
};

}  // namespace

Prefixes read_turtle(Input& input, const ReadOptions& options, Job& job, const QuadSink& sink,
                     size_t piece_size) {
  return TurtleStages(input, options, job, sink, piece_size).run();
}

}  // namespace ternion::store
