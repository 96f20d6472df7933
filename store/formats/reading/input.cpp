#include "store/formats/reading/input.h"

#include <algorithm>

#include "store/control/error.h"
#include "store/formats/bytes/encoding.h"
#include "store/formats/bytes/unpack.h"
#include "store/formats/reading/rdf_format.h"
#include "store/rdf/iri.h"
#include "store/rdf/vocabulary.h"

namespace ternion::store {

struct Input::Reader {
  std::unique_ptr<ByteSource> source;
  bool may_be_packed = false;
  std::string encoding;
  bool started = false;
  bool converted = false;

  /// Looks at the first bytes, and puts the unpacking and conversion that they call for in place.
  void start(const std::string& name, Job& job) {
    started = true;
    if (may_be_packed && without_compression_ending(name) != name && source->peek(1, job).empty()) {
      throw Error(Fault::syntax, name + ": the archive is cut short, and holds no byte");
    }
    if (may_be_packed) source = unpacked(std::move(source), name, job);
    if (const std::string marked = take_byte_order_mark(*source, job); !marked.empty()) {
      encoding = marked == "UTF-8" ? "" : marked;
    }
    converted = !encoding.empty();
    if (converted) source = converted_to_utf8(std::move(source), encoding, name);
  }
};

Input::Input(std::string name, std::unique_ptr<Reader> reader)
    : name_(std::move(name)), base_(default_base), reader_(std::move(reader)) {}

Input::Input(Input&& other) noexcept = default;
Input& Input::operator=(Input&& other) noexcept = default;
Input::~Input() = default;

Input Input::file(const std::filesystem::path& path) {
  const bool piped = path == "-";
  Input input(piped ? "standard input" : path.string(), std::make_unique<Reader>());
  input.reader_->source = file_source(path);
  input.reader_->may_be_packed = true;
  input.folder_ = std::filesystem::absolute(path).lexically_normal().parent_path();
  if (!piped) {
    input.base_ = file_iri(path);
    if (std::filesystem::is_regular_file(path)) {
      input.stored_size_ = std::filesystem::file_size(path);
    }
  }
  return input;
}

Input Input::text(std::string name, std::string content) {
  Input input(std::move(name), std::make_unique<Reader>());
  input.stored_size_ = content.size();
  input.reader_->source = text_source(std::move(content));
  return input;
}

Input Input::download(std::string url, std::string content) {
  Input input = text(std::move(url), std::move(content));
  input.reader_->may_be_packed = true;
  return input;
}

void Input::set_encoding(const std::string& encoding) {
  check_encoding(encoding);
  reader_->encoding = encoding;
}

bool Input::is_converted() const { return reader_->converted; }

size_t Input::read(std::span<char> buffer, Job& job) {
  if (!reader_->started) reader_->start(name_, job);
  return reader_->source->read(buffer, job);
}

size_t Input::append_to(std::string& text, size_t most, Job& job) {
  // In growing steps, so that a small document does not pay for clearing a large buffer.
  size_t appended = 0;
  for (size_t step = 4 << 10; appended < most; step = std::min<size_t>(step * 4, 4 << 20)) {
    const size_t size = text.size();
    const size_t wanted = std::min(step, most - appended);
    text.resize(size + wanted);
    const size_t count = read(std::span(text).subspan(size), job);
    text.resize(size + count);
    appended += count;
    if (count < wanted) break;
  }
  return appended;
}

}  // namespace ternion::store
