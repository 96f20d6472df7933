#include <algorithm>
#include <set>
#include <utility>

#include "sparql/federation/answer_builder.h"
#include "store/formats/reading/read_options.h"
#include "store/formats/xml/xml_parser.h"
#include "store/text/ascii.h"

namespace ternion::sparql {
namespace {

using store::XmlAttribute;
using store::XmlName;

/// Expat keeps each name that it has met.
constexpr size_t bytes_of_a_name = 128;

std::string_view attribute_of(std::span<const XmlAttribute> attributes, std::string_view local) {
  for (const XmlAttribute& attribute : attributes) {
    if (attribute.name.local == local) return attribute.value;
  }
  return {};
}

/// Empty for the elements of other vocabularies.
std::string_view result_element(const XmlName& name) {
  return name.space == "http://www.w3.org/2005/sparql-results#" ? name.local : "";
}

class XmlAnswerReader : public store::XmlHandler {
 public:
  explicit XmlAnswerReader(AnswerBuilder& builder) : builder_(builder) {}

  bool answered() const { return answered_; }

 private:
  void on_start(const XmlName& element, std::span<const XmlAttribute> attributes) override {
    if (++depth_ > AnswerBuilder::deepest_nesting) builder_.fail("it nests too deeply");
    const std::string_view name = result_element(element);
    text_.clear();
    if (names_.find(element.local) == names_.end()) {
      builder_.count_while_parsing(2 * bytes_of_a_name);
      names_.emplace(element.local);
    }
    if (name == "variable") {
      builder_.add_variable(attribute_of(attributes, "name"));
    } else if (name == "result") {
      builder_.add_row();
    } else if (name == "binding") {
      variable_ = attribute_of(attributes, "name");
    } else if (name == "triple") {
      triples_.emplace_back();
    } else if (name == "literal") {
      datatype_ = attribute_of(attributes, "datatype");
      language_ = attribute_of(attributes, "lang");
      direction_ = attribute_of(attributes, "dir");
    }
  }

  void on_end(const XmlName& element) override {
    --depth_;
    const std::string_view name = result_element(element);
    if (name == "uri") {
      term_ = builder_.iri(trimmed(text_));
    } else if (name == "bnode") {
      term_ = builder_.blank(trimmed(text_));
    } else if (name == "literal") {
      term_ = builder_.literal(text_, datatype_, language_, direction_);
    } else if (name == "binding") {
      builder_.bind(variable_, std::exchange(term_, {}));
    } else if (name == "results") {
      answered_ = true;
    } else if (name == "boolean") {
      answered_ = trimmed(text_) == "true" || trimmed(text_) == "false";
      builder_.set_boolean(trimmed(text_) == "true");
    } else if (!triples_.empty()) {
      close_in_triple(name);
    }
  }

  void close_in_triple(std::string_view name) {
    auto& [subject, predicate, object] = triples_.back();
    if (name == "subject") subject = std::exchange(term_, {});
    if (name == "predicate") predicate = std::exchange(term_, {});
    if (name == "object") object = std::exchange(term_, {});
    if (name != "triple") return;
    term_ = builder_.triple(subject, predicate, object);
    triples_.pop_back();
  }

  void on_text(std::string_view text) override {
    builder_.count_text(text_.size() + text.size());
    text_ += text;
  }

  AnswerBuilder& builder_;
  size_t depth_ = 0;
  bool answered_ = false;
  std::set<std::string, std::less<>> names_;
  std::string text_;
  std::string variable_;
  std::string datatype_;
  std::string language_;
  std::string direction_;
  Term term_;  ///< The last one that ended.
  std::vector<std::array<Term, 3>> triples_;
};

}  // namespace

void read_xml_answer(std::string_view text, AnswerBuilder& builder) {
  builder.count_while_parsing(bytes_of_a_name * std::ranges::count(text, '='));
  store::Input input = store::Input::text("", std::string(text));
  XmlAnswerReader reader(builder);
  try {
    store::XmlParser(input, reader).parse(builder.job(), store::unlimited_memory());
  } catch (const Error& error) {
    if (error.fault() != Fault::syntax) throw;
    builder.fail(error.cause());
  }
  if (!reader.answered()) builder.fail("it has neither <results> nor <boolean>");
}

}  // namespace ternion::sparql
