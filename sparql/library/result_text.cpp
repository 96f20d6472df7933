#include "sparql/library/result_text.h"

#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <array>

namespace ternion {
namespace {

void expect_text(const Rows& rows, size_t bytes, Reservation& memory) {
  bytes += rows.cells.capacity() * (sizeof(TermView) + sizeof(uint64_t));  // With their ids.
  memory.grow_to(bytes);
}

}  // namespace

void PartText::decode_more() {
  rows.first += rows.count;
  rows.cells.resize(undecoded * rows.width);
  part.decode(rows.cells);
  rows.count = rows.width == 0 ? undecoded : rows.cells.size() / rows.width;
  undecoded -= rows.count;
  rows.whole = rows.whole && undecoded == 0;
}

void PartText::format(const Layout& layout, MemoryBudget& budget) {
  if (!memory) memory.emplace(budget, "the text of the result");
  do {
    decode_more();
    size_t term_bytes = 0;
    for (const TermView cell : rows.cells) term_bytes += text_bytes(cell);
    expect_text(rows, text.size() + 2 * term_bytes, *memory);
    layout.body(rows, text);
  } while (undecoded != 0 && text.size() < RowSource::stretch_bytes(budget));
  expect_text(rows, text.size(), *memory);
}

void PartText::send(const Layout& layout, MemoryBudget& budget, const OutputSink& sink) {
  while (true) {
    sink(text);
    text.clear();
    if (undecoded == 0) return;
    format(layout, budget);
  }
}

// A sink may block for long, and would keep a worker from other queries. So this thread computes a
// wave of parts and, while workers format them, sends the wave before. Then it joins the workers.
void write_in_waves(const std::function<bool(PartText&)>& take, const PartText& typical,
                    const Layout& layout, MemoryBudget& budget, const OutputSink& sink) {
  const size_t width = 4 * tbb::this_task_arena::max_concurrency();
  // Among many slow readers, the later ones go without.
  const size_t bytes = 2 * width * (typical.memory ? typical.memory->bytes() : 0);
  if (bytes > budget.limit() / 256 && budget.used() + bytes > budget.limit() / 8 * 5) return;
  std::array waves = {std::vector<PartText>(width), std::vector<PartText>(width)};
  tbb::task_group workers;
  for (size_t formatted = 0; true; std::swap(waves[0], waves[1])) {
    size_t started = 0;
    try {
      for (; started < width && take(waves[0][started]); ++started) {
        waves[0][started].text.reserve(typical.text.capacity());
        workers.run(
            [&layout, &budget, stretch = &waves[0][started]] { stretch->format(layout, budget); });
      }
      for (size_t i = 0; i < formatted; ++i) waves[1][i].send(layout, budget, sink);
    } catch (...) {
      workers.wait();
      throw;
    }
    workers.wait();
    if (started == 0) return;
    formatted = started;
  }
}

}  // namespace ternion
