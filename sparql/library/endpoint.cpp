#include "sparql/library/endpoint.h"

#include <fmt/core.h>

#include <random>

#include "sparql/federation/answer.h"
#include "sparql/federation/network.h"
#include "sparql/library/row_source.h"
#include "sparql/library/sources.h"
#include "store/formats/read_rdf.h"
#include "store/rdf/iri.h"

namespace ternion {
namespace {

/// A request to a server of the user's own choice, which may compute in silence for long.
struct Call {
  Call(sparql::HttpRequest request, Job& job) {
    const sparql::Network network({.everything = true, .patience = std::chrono::days(7)});
    response = network.send(request, job, memory);
    url = request.url.text;
    method = request.method;
    for (const std::string& notice : response.notices) job.notice(percent_decode(notice));
  }

  MemoryBudget budget{MemoryBudget::default_limit()};
  Reservation memory{budget, "the server's answer"};
  sparql::HttpResponse response;
  std::string url;  ///< Like the method, that of the last redirect.
  std::string method;
};

class AnswerRows : public RowSource {
 public:
  AnswerRows(sparql::HttpRequest request, Job& job) : call_(std::move(request), job), job_(job) {
    std::string body = std::move(call_.response.body);
    if (const auto format = store::rdf_format_of_media_type(call_.response.media_type)) {
      read_graph(store::Input::text(call_.url, std::move(body)), *format);
      return;
    }
    answer_ = sparql::read_answer(body, call_.response.media_type, call_.url, job, call_.memory);
    kind = answer_.boolean ? ResultKind::boolean : ResultKind::solutions;
    if (answer_.boolean) answer_.rows = *answer_.boolean ? 1 : 0;
    variables = answer_.boolean ? std::vector<std::string>() : answer_.variables;
  }

  Part next() override {
    const size_t count = std::min(part_rows, answer_.rows - next_row_);
    const size_t first_cell = next_row_ * variables.size();
    next_row_ += count;
    return {count, next_row_ == answer_.rows, [this, first_cell](std::vector<TermView>& cells) {
              for (size_t i = 0; i < cells.size(); ++i) {
                cells[i] = answer_.terms[answer_.cells[first_cell + i]];
              }
            }};
  }

  const Prefixes& prefixes() override { return prefixes_; }
  Job& job() override { return job_; }
  MemoryBudget& memory() override { return call_.budget; }

 private:
  void read_graph(store::Input input, store::RdfFormat format) {
    prefixes_ = store::read_rdf(input, {format, call_.url}, job_, [&](QuadBatch&& batch) {
      call_.memory.grow(batch.terms.bytes() + 2 * batch.quads.size() * sizeof batch.quads[0]);
      for (const auto& quad : batch.quads) {
        for (const uint32_t term : quad)
          answer_.cells.push_back(answer_.terms.intern(batch.terms[term]));
        has_named_graphs = has_named_graphs || batch.terms[quad[3]];
      }
      answer_.rows += batch.quads.size();
    });
  }

  Call call_;
  Job& job_;
  sparql::Answer answer_;
  Prefixes prefixes_;
  size_t next_row_ = 0;
};

constexpr std::string_view form_type = "application/x-www-form-urlencoded";

/// Appends a document, unpacked, as a part of a multipart form.
void append_form_part(std::string& body, sparql::DocumentSource& source, Job& job) {
  const store::FileFormatInfo& format = store::info_of(source.format);
  const std::string file_name = source.document.path.filename();
  std::string name = percent_encode(store::without_compression_ending(file_name));
  if (store::format_of_file(name) != source.format) name += format.ending;
  body += fmt::format(
      "Content-Disposition: form-data; name=\"file\"; filename=\"{}\"\r\nContent-Type: {}\r\n\r\n",
      name, format.media_type);
  constexpr size_t step = 1 << 16;
  store::Input input = source.open();
  while (input.append_to(body, step, job) == step) continue;
}

}  // namespace

Endpoint::Endpoint(std::string url, std::string authorization)
    : url_(std::move(url)), authorization_(std::move(authorization)) {}

Result Endpoint::query(std::string_view text, Job& job) const {
  std::string accept(sparql::accepted_answers);
  accept += ", text/turtle, application/n-triples, application/rdf+xml;q=0.5";
  sparql::HttpRequest request = {"POST",
                                 sparql::Url(url_),
                                 accept,
                                 std::string(form_type),
                                 "query=" + percent_encode(text),
                                 authorization_};
  return Result(std::make_unique<AnswerRows>(std::move(request), job));
}

std::string Endpoint::update(std::string_view text, Job& job) const {
  return send("POST", "", form_type, "update=" + percent_encode(text), job);
}

void Endpoint::load(std::vector<Document> documents, const LoadOptions& options, Job& job) const {
  if (!options.base.empty() || !options.rejects.empty() || options.table.ask_for_table() ||
      !options.table.encoding.empty() || options.replace != LoadOptions::Replace::nothing) {
    throw Error(
        Fault::invalid,
        "--base, --replace, --skip-bad and the options for tables do not work through a server");
  }
  std::random_device random;
  const std::string boundary = fmt::format("{:08x}{:08x}{:08x}", random(), random(), random());
  std::string body = "--" + boundary;
  for (sparql::DocumentSource& source : sparql::list_sources(std::move(documents), options, job)) {
    append_form_part(body += "\r\n", source, job);
    body += "\r\n--" + boundary;
  }
  body += "--\r\n";
  const std::string graph =
      options.graph.empty() ? "default" : "graph=" + percent_encode(options.graph);
  send("POST", "store?" + graph, "multipart/form-data; boundary=" + boundary, std::move(body), job);
}

std::string Endpoint::send(std::string_view method, std::string_view target,
                           std::string_view media_type, std::string body, Job& job) const {
  Call call({.method = std::string(method),
             .url = sparql::Url(resolve_iri(url_, target)),
             .media_type = std::string(media_type),
             .body = std::move(body),
             .authorization = authorization_},
            job);
  if (call.method != method) {
    throw Error(Fault::remote, fmt::format("the server points to {} rather than say that the "
                                           "request was carried out",
                                           call.url));
  }
  return std::move(call.response.body);
}

}  // namespace ternion
