// Terms as text that is the same whatever their blank nodes are called.
#pragma once

#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

#include "store/rdf/term_text.h"
#include "store/text/ascii.h"

namespace ternion::tests {

struct MaskedRow {
  std::string text;                 ///< Language tags are in lower case.
  std::vector<std::string> labels;  ///< Of its blank nodes, in order.

  void add(TermView term) {
    if (term.is_blank()) {
      text += "_:";
      labels.emplace_back(term.value());
    } else if (term.is_triple()) {
      text += "<<( ";
      for (const TermView part : term.parts()) add(part);
      text += ")>>";
    } else {
      append_term(text, term);
      const auto tag = term.language().empty() ? text.end() : text.begin() + text.rfind('@');
      std::transform(tag, text.end(), tag, lower_case);
    }
    text += term ? " " : "UNDEF ";
  }

  bool operator<(const MaskedRow& other) const {
    return std::tie(text, labels) < std::tie(other.text, other.labels);
  }
};

}  // namespace ternion::tests
