// Streams XML through expat. Entities neither expand without bound nor read files.
#pragma once

#include <exception>
#include <span>
#include <vector>

#include "store/control/error.h"
#include "store/control/memory.h"
#include "store/formats/reading/input.h"
#include "store/formats/reading/text_position.h"

struct XML_ParserStruct;

namespace ternion::store {

inline constexpr size_t deepest_xml_nesting = 10'000;
inline constexpr size_t most_xml_entities = 1'000;
inline constexpr size_t longest_xml_tag = 256 << 20;

struct XmlName {
  std::string_view space;  ///< The namespace's IRI, or empty.
  std::string_view local;
  std::string_view prefix;

  /// As it was written.
  std::string qualified() const;
};

struct XmlAttribute {
  XmlName name;
  std::string_view value;
};

/// Views are valid during the call, and are UTF-8. Exceptions come out of XmlParser::parse().
class XmlHandler {
 public:
  virtual ~XmlHandler() = default;
  virtual void on_start(const XmlName& name, std::span<const XmlAttribute> attributes) = 0;
  virtual void on_end(const XmlName& name) = 0;

  /// One run of text may come in several calls.
  virtual void on_text(std::string_view text) = 0;

  virtual void on_namespace(std::string_view /*prefix*/, std::string_view /*iri*/) {}
  virtual void on_comment(std::string_view /*text*/) {}
  virtual void on_instruction(std::string_view /*target*/, std::string_view /*data*/) {}
};

class XmlParser {
 public:
  XmlParser(Input& input, XmlHandler& handler) : input_(input), handler_(handler) {}
  ~XmlParser();
  XmlParser(const XmlParser&) = delete;
  XmlParser& operator=(const XmlParser&) = delete;

  /// These throw Fault::syntax where the XML is not well-formed. Both take text that has been read
  /// from the input, and parse() then reads all the rest.
  void parse(Job& job, MemoryBudget& budget, std::string_view start = {});
  void feed(std::string_view text, bool last = false);

  /// Where it stands in the document, which can be set for text that it is not given.
  TextPosition position() const;
  void set_position(TextPosition position);

  /// An error at the start of what the handler is being told of.
  Error error_here(const std::string& cause, Fault fault = Fault::syntax) const;

 private:
  void create();
  void set_handlers();
  TextPosition own_position() const;
  static void guarded(void* self, auto action);
  void start_element(const char* name, const char** attributes);

  Input& input_;
  XmlHandler& handler_;
  XML_ParserStruct* parser_ = nullptr;
  uint64_t given_ = 0;  ///< Bytes.
  TextPosition set_;    ///< By the last set_position().
  TextPosition own_when_set_;
  std::exception_ptr exception_;
  std::vector<XmlAttribute> attributes_;
  size_t depth_ = 0;
  size_t entities_ = 0;
};

}  // namespace ternion::store
