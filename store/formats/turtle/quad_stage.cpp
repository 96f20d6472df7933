#include "store/formats/turtle/quad_stage.h"

#include <span>

namespace ternion::store {

void QuadStage::flush() {
  const std::span steps(steps_.data(), step_count_);
  for (Step& step : steps) {
    if (step.position == quad_end) continue;
    step.hash = step.term.hash();
    batch_.terms.prefetch(step.hash);
  }
  for (const Step& step : steps) {
    if (step.position == quad_end) {
      batch_.quads.push_back(numbers_);
    } else {
      numbers_[step.position] = batch_.terms.intern(step.term, step.hash);
    }
  }
  step_count_ = 0;
  byte_count_ = 0;
  count_batch(batch_, memory_);
}

void QuadStage::set_long(size_t position, TermMark mark, const SplitText& text) {
  std::string bytes(1, static_cast<char>(mark));
  set(position, TermView::from_bytes(bytes.append(text.head).append(text.tail)));
}

}  // namespace ternion::store
