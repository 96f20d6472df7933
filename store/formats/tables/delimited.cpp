#include "store/formats/tables/delimited.h"

#include <fmt/core.h>

#include <utility>

#include "store/control/error.h"
#include "store/formats/tables/shape.h"

namespace ternion::store {
namespace {

constexpr size_t delimited_step = 256 << 10;

class DelimitedText {
 public:
  DelimitedText(Input& input, Job& job, MemoryBudget& memory)
      : input_(input), job_(job), memory_(memory, "a long row") {}

  TableShape start(TableFormat format, const TableOptions& options) {
    const size_t wanted_lines = counting_number(options.header) + 8;
    do {
      read_more(1);
    } while (!ended_ && text_.size() < longest_row && offset_of_line(wanted_lines) == text_.size());
    TableShape shape = find_shape(input_.name(), text_, ended_, format, options, job_);
    done_ = offset_of_line(shape.first_line);
    parser_.emplace(shape.dialect, shape.first_line);
    return shape;
  }

  bool read(Records& out) {
    while (true) {
      job_.check();
      done_ += parser_->parse(std::string_view(text_).substr(done_), ended_, out);
      if (out.full() || ended_) return !ended_ || done_ < text_.size();
      read_more(parser_->line());
    }
  }

 private:
  size_t offset_of_line(uint64_t line) const {
    size_t offset = 0;
    for (; line > 1 && offset < text_.size(); --line) offset = line_at(text_, offset).next;
    return offset;
  }

  /// Doubles what is pending, so that a long row is parsed only a few times.
  void read_more(uint64_t line) {
    text_.erase(0, std::exchange(done_, 0));
    if (text_.size() > 2 * longest_row || line_at(text_, 0).next > longest_row) {
      throw Error(Fault::limit,
                  fmt::format("the row is longer than the limit of {} MiB", longest_row >> 20),
                  {.source = input_.name(), .line = line, .column = 0});
    }
    const size_t wanted = std::max(delimited_step, text_.size());
    ended_ = input_.append_to(text_, wanted, job_) < wanted;
    // As text, in libcsv, as a cell and its source, and as a term. Buffers keep their size.
    constexpr size_t copies = 8;
    if (wanted > delimited_step) memory_.grow_to(copies * text_.size());
  }

  Input& input_;
  Job& job_;
  Reservation memory_;
  std::string text_;
  size_t done_ = 0;
  bool ended_ = false;
  std::optional<RecordParser> parser_;
};

}  // namespace

OpenTable open_delimited(Input& input, TableFormat format, const TableOptions& options, Job& job,
                         MemoryBudget& memory) {
  const auto text = std::make_shared<DelimitedText>(input, job, memory);
  TableShape shape = text->start(format, options);
  return {.columns = std::move(shape.columns),
          .separator = shape.dialect.separator,
          .read = std::bind_front(&DelimitedText::read, text)};
}

}  // namespace ternion::store
