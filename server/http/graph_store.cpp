// The SPARQL 1.1 Graph Store Protocol, and the whole data set as quads.
#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "server/http/handlers.h"
#include "server/http/result_response.h"
#include "server/http/wire/fields.h"
#include "store/formats/file_format.h"
#include "store/rdf/iri.h"
#include "store/rdf/vocabulary.h"

namespace ternion::http {
namespace {

/// A graph's IRI, "" for the default graph, or nothing for the whole data set.
using Target = std::optional<std::string>;

Target find_target(const Call& call) {
  // Were "?grpah=a" ignored, a DELETE meant for one graph would take them all.
  static const std::vector<std::string> known = {"graph", "default", "format", "output", "timeout"};
  call.parameters.refuse_all_but(known);

  const std::optional<std::string_view> graph = call.parameters.one("graph");
  const bool is_default = call.parameters.has("default");
  const bool is_direct = call.request.path() != "/store";
  if (graph.has_value() + is_default + is_direct > 1) {
    throw Refusal(400, "name one graph: by ?graph=IRI, by ?default or by the path");
  }
  if (is_default) return "";
  if (!graph && !is_direct) return std::nullopt;

  const std::string_view name = graph.value_or(call.subpath);
  if (name.empty() || !has_only_iri_characters(name)) {
    throw Refusal(400, "the graph's name is empty, or holds a character that an IRI cannot");
  }
  return graph ? resolve_iri(default_base, name) : call.origin() + std::string(call.request.path());
}

/// Names the document so that its ending says its format. `file_name` may be empty.
Document as_document(std::string file_name, std::string_view content_type, std::string content,
                     const std::optional<store::FileFormat>& asked) {
  // Browsers label files by guesswork, so an ending that is known wins over the label.
  const std::optional<store::FileFormat> by_ending = store::format_of_file(file_name);
  std::optional<store::FileFormat> format = asked ? asked : by_ending;
  if (!format) format = store::format_of_media_type(content_type);
  if (!format && file_name.empty()) {
    std::string types;
    for (const store::FileFormatInfo& info : store::file_formats()) {
      if (info.media_type.empty()) continue;
      types += fmt::format("{}{}", types.empty() ? "" : ", ", info.media_type);
    }
    throw Refusal(415, "Content-Type must be one of " + types);
  }
  if (file_name.empty()) file_name = "body";
  if (format && format != by_ending) file_name += store::info_of(*format).ending;
  return {.path = std::move(file_name), .content = std::move(content)};
}

std::vector<Document> read_documents(Call& call) {
  std::optional<store::FileFormat> asked;
  if (const std::optional<std::string_view> name = call.parameters.one("format")) {
    asked = store::file_format_named(*name);
    if (!asked)
      throw Refusal(400, "format must name an RDF syntax or a kind of table, as in format=turtle");
  }
  std::vector<Document> documents;
  const std::string_view content_type = call.request.header("Content-Type");
  if (call.request.method() == "POST" && bare_value(content_type) == "multipart/form-data") {
    for (Part& part : call.request.read_parts()) {
      documents.push_back(as_document(std::move(part.file_name), part.content_type,
                                      std::move(part.content), asked));
    }
  } else {
    documents.push_back(as_document("", content_type, "", asked));  // Refuses before the upload.
    documents.back().content = call.request.read_body();
  }
  return documents;
}

bool can_name_graphs(const Document& document) {
  const std::optional<store::RdfFormat> format = store::rdf_format_of_file(document.path.string());
  return format && store::info_of(*format).has_graphs;
}

bool is_table_upload(const Document& document) {
  const std::optional<store::FileFormat> format = store::format_of_file(document.path.string());
  return format && std::holds_alternative<store::TableFormat>(*format);
}

std::string new_graph_name(const Call& call) {
  std::random_device random;
  return fmt::format("{}/store/{:08x}{:08x}{:08x}", call.origin(), random(), random(), random());
}

/// Each of these, if it were ignored, would replace a graph with what the client did not mean.
void refuse_misleading_upload(const Request& request) {
  if (!request.header("Content-Range").empty()) {
    throw Refusal(400, "an upload cannot be resumed; send all of it, without Content-Range");
  }
  if (request.header("Content-Length").empty() && request.header("Transfer-Encoding").empty()) {
    throw Refusal(411, "expected a body; to send an empty one, say Content-Length: 0");
  }
}

Response store_documents(Call& call, Target target, std::string_view summary) {
  refuse_misleading_upload(call.request);
  std::vector<Document> documents = read_documents(call);
  const bool replaces = call.request.method() == "PUT";
  const bool creates = !target && std::ranges::none_of(documents, can_name_graphs);
  if (creates && replaces) {
    throw Refusal(400, "triples need ?graph=IRI or ?default; only quads replace the data set");
  }
  if (creates) target = new_graph_name(call);

  using Replace = LoadOptions::Replace;
  const Replace scope = target ? Replace::graph : Replace::everything;
  const std::string graph = target.value_or("");
  const bool has_own_base = !graph.empty() && !std::ranges::all_of(documents, is_table_upload);
  const LoadOptions options = {.base = has_own_base ? graph : std::string(default_base),
                               .graph = graph,
                               .replace = replaces ? scope : Replace::nothing};
  const auto task = call.start("load", summary);
  const WriteSummary change = call.site.database.load(std::move(documents), options, task->job);

  Response response = written(change, task->job, change.created_graph && target ? 201 : 204);
  if (creates && change.created_graph) response.headers.emplace_back("Location", graph);
  return response;
}

void refuse_conditions(const Request& request) {
  if (request.header("If-Match").empty() && request.header("If-None-Match") != "*") return;
  throw Refusal(501,
                "a write cannot depend on If-Match or If-None-Match; put the condition in an "
                "update's WHERE");
}

Response drop_target(const Call& call, const Target& target) {
  std::string update = "DROP ALL";
  if (target) update = target->empty() ? "DROP DEFAULT" : fmt::format("DROP GRAPH <{}>", *target);
  const auto task = call.start("update", update);
  return written(call.site.database.update(update, {}, task->job), task->job);
}

}  // namespace

Response answer_graph_store(Call& call) {
  const Target target = find_target(call);
  const std::string_view method = call.request.method();
  const std::string summary = fmt::format("{} {}", method, target.value_or("the data set"));
  if (!call.request.is_get()) {
    call.check_writable();
    refuse_conditions(call.request);
  }
  if (method == "PUT" || method == "POST") return store_documents(call, target, summary);

  const Database& database = call.site.database;
  if (target && !target->empty() && !database.has_graph(*target)) {
    throw Refusal(404, fmt::format("there is no graph <{}>", *target));
  }
  if (method == "DELETE") return drop_target(call, target);
  return result_response(
      call, call.start("dump", summary), [&](Job& job) { return database.dump(target, job); },
      !target);
}

}  // namespace ternion::http
