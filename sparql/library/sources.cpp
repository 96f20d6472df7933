#include "sparql/library/sources.h"

#include <fmt/core.h>

#include <algorithm>

#include "store/control/error.h"
#include "store/control/spelling.h"

namespace ternion::sparql {
namespace fs = std::filesystem;
namespace {

using Format = std::optional<store::FileFormat>;

std::vector<std::string> format_names() {
  std::vector<std::string> names;
  for (const store::FileFormatInfo& info : store::file_formats()) names.emplace_back(info.name);
  return names;
}

std::string list_of_formats() {
  std::string list;
  for (const std::string& name : format_names()) list.append(list.empty() ? "" : ", ").append(name);
  return list;
}

Format format_given(std::string_view name) {
  if (name.empty()) return std::nullopt;
  if (const Format format = store::file_format_named(name)) return format;
  if (const Format format = store::format_of_media_type(name)) return format;
  std::string advice = did_you_mean(name, format_names());
  if (advice.empty()) advice = "; use " + list_of_formats();
  throw Error(Fault::invalid, fmt::format("cannot read the format \"{}\"{}", name, advice));
}

/// How the formats of one load's files are chosen.
struct FormatChoice {
  Format given;
  bool expects_tables = false;
};

store::FileFormat format_for(const fs::path& path, FormatChoice choice) {
  if (choice.given) return *choice.given;
  for (const char* ending : {".xlsx", ".xls", ".ods"}) {
    if (path.extension() != ending) continue;
    throw Error(Fault::invalid, path.string() + " is a workbook; save its sheet as CSV");
  }
  const Format format = store::format_of_file(path.filename().string());
  if (choice.expects_tables) {
    if (format == Format(store::RdfFormat::jsonld)) return store::TableFormat::geojson;
    return format.value_or(store::TableFormat::text);
  }
  if (format) return *format;
  if (path == "-") return store::RdfFormat::trig;
  throw Error(Fault::invalid, fmt::format("{}: its ending names no format; give --format one of "
                                          "{}, or for a table --edges, --mapping or --columns",
                                          path.string(), list_of_formats()));
}

uint64_t size_if_known(const fs::path& file) {
  std::error_code unknown;
  const uint64_t size = fs::file_size(file, unknown);
  return unknown ? 0 : size;
}

void add_folder(const fs::path& folder, FormatChoice choice, std::vector<DocumentSource>& sources,
                Job& job) {
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator at(folder); at != fs::end(at); ++at) {
    job.check();
    const std::string name = at->path().filename();
    if (name.starts_with('.')) {
      at.disable_recursion_pending();
    } else if (at->is_directory() && at->is_symlink()) {
      job.notice(fmt::format("skipped {}: it is a link to a folder; name it to load it",
                             at->path().string()));
    } else if (!at->is_directory()) {
      if (choice.given || store::format_of_file(name)) {
        files.push_back(at->path());
      } else {
        job.notice(fmt::format("skipped {}: its ending names no format", at->path().string()));
      }
    }
  }
  if (files.empty()) {
    throw Error(Fault::not_found, fmt::format("{} holds no file to load", folder.string()));
  }
  std::ranges::sort(files);
  for (const fs::path& file : files) {
    sources.push_back({{file}, format_for(file, choice), size_if_known(file)});
  }
}

void add_document(Document document, FormatChoice choice, std::vector<DocumentSource>& sources,
                  Job& job) {
  const fs::path& path = document.path;
  uint64_t size = document.content ? document.content->size() : 0;
  if (!document.content && path != "-") {
    if (fs::is_directory(path)) return add_folder(path, choice, sources, job);
    if (!fs::exists(path)) {
      throw Error(Fault::not_found, fmt::format("{}: there is no such file", path.string()));
    }
    size = size_if_known(path);
  }
  const store::FileFormat format = format_for(path, choice);
  sources.push_back({std::move(document), format, size});
}

}  // namespace

store::Input DocumentSource::open() {
  return document.content ? store::Input::text(document.path, std::move(*document.content))
                          : store::Input::file(document.path);
}

std::vector<DocumentSource> list_sources(std::vector<Document> documents,
                                         const LoadOptions& options, Job& job) {
  const FormatChoice choice = {format_given(options.format), options.table.ask_for_table()};
  std::vector<DocumentSource> sources;
  try {
    for (Document& document : documents) add_document(std::move(document), choice, sources, job);
  } catch (const fs::filesystem_error& error) {
    throw Error(Fault::not_found,
                fmt::format("{}: {}", error.path1().string(), error.code().message()));
  }
  return sources;
}

}  // namespace ternion::sparql
