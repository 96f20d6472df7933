// Adds quads to a batch some at a time, so that the waits for its hash table overlap.
#pragma once

#include "store/formats/turtle/batch_memory.h"

namespace ternion::store {

/// The text of an IRI, a label or a string, in two parts that have not been joined.
struct SplitText {
  std::string_view head;
  std::string_view tail;
};

/// A position of a quad that is not set repeats the last quad's term, at no cost.
class QuadStage {
 public:
  QuadStage(QuadBatch& batch, Reservation* memory) : batch_(batch), memory_(memory) {}

  void set(size_t position, TermView term) {
    if (char* bytes = make_room(position, term.bytes().size())) {
      term.bytes().copy(bytes, term.bytes().size());
    } else {
      numbers_[position] = batch_.terms.intern(term);
    }
  }

  /// For the terms that are only a mark and a text.
  void set(size_t position, TermMark mark, const SplitText& text) {
    if (char* bytes = make_room(position, 1 + text.head.size() + text.tail.size())) {
      *bytes++ = static_cast<char>(mark);
      bytes += text.head.copy(bytes, text.head.size());
      text.tail.copy(bytes, text.tail.size());
    } else {
      set_long(position, mark, text);
    }
  }

  void end_quad() { make_room(quad_end, 0); }

  /// Adds all quads that have ended.
  void flush();

 private:
  /// A term for a position, or the end of a quad.
  struct Step {
    size_t position;
    TermView term;
    uint64_t hash;
  };
  static constexpr size_t quad_end = 4;

  /// Adds a step, and says where its term goes. Null if a term of this size can never wait here.
  char* make_room(size_t position, size_t size) {
    if (step_count_ == steps_.size() || size > bytes_.size() - byte_count_) {
      flush();
      if (size > bytes_.size()) return nullptr;
    }
    char* bytes = bytes_.data() + byte_count_;
    byte_count_ += size;
    Step& step = steps_[step_count_++];
    step.position = position;
    step.term = TermView::from_bytes({bytes, size});
    return bytes;
  }

  void set_long(size_t position, TermMark mark, const SplitText& text);

  QuadBatch& batch_;
  Reservation* memory_;
  std::array<uint32_t, 4> numbers_{};
  std::array<Step, 64> steps_;
  size_t step_count_ = 0;
  std::array<char, 4096> bytes_;
  size_t byte_count_ = 0;
};

}  // namespace ternion::store
