#include "store/formats/tables/geojson.h"

#include <unordered_map>

#include "store/formats/json/canonical_json.h"
#include "store/formats/reading/text_position.h"
#include "store/formats/tables/geojson_wkt.h"
#include "store/formats/tables/survey.h"
#include "store/text/ascii.h"

namespace ternion::store {
namespace {

const Json* member_of(const Json& object, std::string_view key) {
  const Json* found = object.is_object() ? object.find(key) : nullptr;
  return found && !found->is_null() ? found : nullptr;
}

std::span<const Json> properties_of(const Json& feature) {
  const Json* properties = member_of(feature, "properties");
  return properties && properties->is_object() ? properties->items : std::span<const Json>();
}

/// In a table, "1e5" could be a code, and "1e+5" could not.
std::string with_signed_exponent(std::string_view number) {
  std::string text(number);
  const size_t e = text.find_first_of("eE");
  return e != std::string::npos && is_digit(text[e + 1]) ? text.insert(e + 1, "+") : text;
}

class Features {
 public:
  Features(Input& input, Job& job, MemoryBudget& memory)
      : document_(input, job, memory), job_(job), cursor_(document_.text()) {
    const Json& root = document_.root();
    const Json* listed = member_of(root, "features");
    if (listed ? !listed->is_array() : !root.is_array() && geojson_type(root).empty()) {
      fail(root, "GeoJSON is a FeatureCollection with \"features\", a Feature or a geometry");
    }
    refuse_other_systems(root);
    rest_ = (listed ? *listed : root).as_items();
  }

  void find_columns(OpenTable& table) {
    std::vector<std::string>& names = table.columns;
    std::set<size_t> spelt_out;  // Columns with strings that hold numbers.
    for (const Json& feature : rest_) {
      job_.check();
      has_ids_ = has_ids_ || member_of(feature, "id");
      for (const Json& property : properties_of(feature)) {
        const auto [entry, is_new] = columns_.emplace(property.key, names.size());
        if (is_new) names.emplace_back(property.key);
        if (property.kind == Json::Kind::number) table.json_numbers.insert(entry->second);
        if (property.is_string() && is_value(property.text)) spelt_out.insert(entry->second);
      }
    }
    for (const size_t column : spelt_out) table.json_numbers.erase(column);
    if (has_ids_) names.emplace_back("id");
    names.emplace_back("geometry");
  }

  bool read(Records& out) {
    job_.check();
    for (; !rest_.empty() && !out.full(); rest_ = rest_.subspan(1)) {
      const Json& feature = rest_.front();
      const uint64_t line = cursor_.locate({}, document_.offset_of(feature.place)).line;
      try {
        add_row(feature, line, out);
      } catch (const std::invalid_argument& problem) {
        out.bad.push_back({line, problem.what(), json_text(feature)});
      }
    }
    return !rest_.empty();
  }

 private:
  [[noreturn]] void fail(const Json& value, const std::string& cause) const {
    throw document_.error_at(document_.offset_of(value.place), cause, Fault::invalid);
  }

  /// Before RFC 7946, a file could name another system of coordinates.
  void refuse_other_systems(const Json& root) const {
    const Json* system = member_of(root, "crs");
    if (!system) return;
    const std::string text = json_text(*system);
    for (const char* degrees : {"CRS84", "4326", "4269", "4258"}) {
      if (text.find(degrees) != std::string::npos) return;
    }
    fail(*system,
         "\"crs\" names other coordinates than longitude and latitude; convert the file "
         "to WGS 84");
  }

  static std::string json_text(const Json& value) {
    std::string text;
    append_canonical_json(text, value);
    return text;
  }

  void add_row(const Json& feature, uint64_t line, Records& out) {
    const bool is_feature = geojson_type(feature) == "feature";
    wkt_.clear();
    if (const Json* geometry = is_feature ? member_of(feature, "geometry") : &feature) {
      append_geojson_wkt(wkt_, *geometry);
    }
    cells_.assign(columns_.size(), nullptr);
    for (const Json& property : properties_of(feature)) {
      cells_[columns_.at(property.key)] = &property;
    }
    if (has_ids_) cells_.push_back(member_of(feature, "id"));
    for (const Json* cell : cells_) {
      if (!cell || cell->is_null()) {
        out.add_cell({});
      } else if (cell->kind == Json::Kind::number) {
        out.add_cell(with_signed_exponent(cell->text));
      } else if (cell->is_scalar()) {
        out.add_cell(cell->text);
      } else {
        out.add_cell(json_text(*cell));
      }
    }
    out.add_cell(wkt_);
    const Json* properties = member_of(feature, "properties");
    out.end_row(line, properties ? json_text(*properties) : "");
  }

  JsonDocument document_;
  Job& job_;
  TextCursor cursor_;
  std::span<const Json> rest_;
  std::unordered_map<std::string_view, size_t> columns_;
  bool has_ids_ = false;
  std::vector<const Json*> cells_;
  std::string wkt_;
};

}  // namespace

OpenTable open_geojson(Input& input, Job& job, MemoryBudget& memory) {
  const auto features = std::make_shared<Features>(input, job, memory);
  OpenTable table = {.has_geometry = true, .read = std::bind_front(&Features::read, features)};
  features->find_columns(table);
  return table;
}

}  // namespace ternion::store
