#include <fmt/core.h>

#include "sparql/library/arguments.h"
#include "sparql/library/rejects.h"
#include "sparql/library/requests.h"
#include "sparql/library/sources.h"
#include "sparql/mapping/mapping.h"
#include "sparql/update/operations.h"
#include "store/formats/read_rdf.h"
#include "store/formats/tables/edge_form.h"
#include "store/formats/tables/plain_form.h"
#include "store/quad_finder.h"
#include "store/rdf/iri.h"

namespace ternion::sparql {
namespace {

void check_place_of_rejects(const std::vector<DocumentSource>& sources, const LoadOptions& options,
                            const store::Store& store) {
  std::error_code absent;
  const auto place = std::filesystem::weakly_canonical("." / options.rejects, absent);
  if (std::filesystem::equivalent(place.parent_path(), store.folder(), absent)) {
    throw Error(Fault::invalid, fmt::format("{} is in the store's folder, so it cannot take the "
                                            "rejects",
                                            options.rejects.string()));
  }
  const auto check = [&](const std::filesystem::path& input) {
    if (!std::filesystem::equivalent(input, options.rejects, absent)) return;
    throw Error(Fault::invalid, fmt::format("{} is to be loaded, so it cannot take the rejects",
                                            options.rejects.string()));
  };
  for (const DocumentSource& source : sources) {
    check(source.document.path == "-" ? "/dev/stdin" : source.document.path);
  }
  check(options.table.mapping);
}

void refuse_unused_options(const std::vector<DocumentSource>& sources, const LoadOptions& options) {
  const auto is_table = [](const DocumentSource& source) {
    return std::holds_alternative<store::TableFormat>(source.format);
  };
  if (!options.table.ask_for_table() || std::ranges::any_of(sources, is_table)) return;
  throw Error(Fault::invalid, "options for tables are given, but every file is RDF");
}

void begin_reading(const std::vector<DocumentSource>& sources, Job& job) {
  uint64_t size = 0;
  for (const DocumentSource& source : sources) size += source.size;
  job.begin_stage(sources.size() == 1 ? "reading " + sources[0].document.path.string()
                                      : fmt::format("reading {} files", sources.size()),
                  size);
}

/// Reads sources into one transaction.
class Loader {
 public:
  Loader(store::Transaction& transaction, const LoadOptions& options, Job& job, Engine& engine)
      : transaction_(transaction),
        options_(options),
        job_(job),
        memory_(engine.store->memory()),
        graph_(graph_named(options.graph)) {
    if (!options.base.empty()) base_ = checked_iri(options.base, "the base");
    if (!options.table.edges.empty()) edges_.emplace(options.table.edges, table_base(), memory_);
    if (!options.table.mapping.empty()) {
      mapping_.emplace(options.table.mapping, table_base(), graph_, engine.graph_cache, job,
                       memory_);
    }
    if (!options.rejects.empty()) rejects_.emplace(options.rejects);
    summary_.created_graph = find_graph(*transaction.view(), graph_) == no_id;
    empty_what_is_replaced();
  }

  void read(DocumentSource& source) {
    store::Input input = source.open();
    if (!options_.table.encoding.empty()) input.set_encoding(options_.table.encoding);
    store::ReadOptions options = {.base = base_, .memory = &memory_};
    if (rejects_) options.reject = std::bind_front(&Rejects::add, &*rejects_);
    const QuadSink document = transaction_.document(graph_);
    const QuadSink sink = [&](QuadBatch&& batch) {
      fills_graph_ = fills_graph_ || batch.terms.find({}, TermView().hash());
      document(std::move(batch));
    };
    try {
      if (const auto* format = std::get_if<store::TableFormat>(&source.format)) {
        store::TableReader table(input, *format, options_.table, options, job_);
        read_table(table, sink);
      } else {
        options.format = std::get<store::RdfFormat>(source.format);
        keep_prefixes(store::read_rdf(input, options, job_, sink));
      }
    } catch (const Error& error) {
      if (error.fault() != Fault::syntax || !error.location() || source.document.content) throw;
      throw Error(Fault::syntax, error.cause() + advice_on(source), *error.location());
    }
  }

  WriteSummary commit() {
    if (graph_ && !fills_graph_) transaction_.create_graph(transaction_.intern(graph_));
    if (rejects_) summary_.rejected = rejects_->close();
    if (edges_) {
      summary_.repeated_edges = edges_->count_repeats(job_);
      summary_.empty_keys = edges_->empty_keys();
    }
    if (mapping_) summary_.empty_keys = mapping_->empty_keys();
    const store::Changes changes = transaction_.commit();
    summary_.inserted = changes.inserted;
    summary_.erased = changes.erased;
    return summary_;
  }

 private:
  /// What a table's names are appended to. They never become a part of the host's name.
  std::string table_base() const {
    if (base_.empty()) return std::string(default_base);
    const std::string folder = base_ + '/';
    return resolve_iri(base_, "./") == folder ? folder : base_;
  }

  /// ':' stands for the default base anyway, unless another file has given it a meaning to keep.
  void keep_prefixes(Prefixes prefixes) {
    if (prefixes.contains("") && prefixes.at("") == default_base) prefixes.erase("");
    transaction_.add_prefixes(prefixes);
  }

  void read_table(store::TableReader& table, const QuadSink& sink) {
    if (mapping_) {
      fills_graph_ |= mapping_->apply(table, transaction_);
    } else if (edges_) {
      edges_->read(table, sink);
    } else {
      store::read_plain_form(table, table_base(), sink);
    }
    summary_.rows += table.rows_read();
  }

  void empty_what_is_replaced() {
    if (options_.replace == LoadOptions::Replace::nothing) return;
    const auto view = transaction_.view();
    if (options_.replace == LoadOptions::Replace::everything) {
      transaction_.drop_graphs(store::GraphSet::all(*view).members(*view));
    } else if (const Id graph = find_graph(*view, graph_)) {
      transaction_.drop_graph(graph);
    }
  }

  std::string advice_on(const DocumentSource& source) const {
    if (const auto* table = std::get_if<store::TableFormat>(&source.format)) {
      const bool has_lines = *table != store::TableFormat::geojson;
      return has_lines && !rejects_ ? " (--skip-bad FILE loads the good rows)" : "";
    }
    if (source.document.path == "-" && options_.format.empty()) {
      return " (standard input is read as Turtle or TriG unless --format is given; --skip-bad FILE "
             "loads the good statements)";
    }
    const auto format = std::get<store::RdfFormat>(source.format);
    const bool has_statements =
        format != store::RdfFormat::rdfxml && format != store::RdfFormat::jsonld;
    return has_statements && !rejects_ ? " (--skip-bad FILE loads the good statements)" : "";
  }

  store::Transaction& transaction_;
  const LoadOptions& options_;
  Job& job_;
  MemoryBudget& memory_;
  Term graph_;
  std::string base_;
  std::optional<Rejects> rejects_;
  std::optional<store::EdgeForm> edges_;
  std::optional<Mapping> mapping_;
  bool fills_graph_ = false;  ///< If not, the graph must be made to exist while it is empty.
  WriteSummary summary_;
};

}  // namespace

WriteSummary run_load(Engine& engine, std::vector<Document> documents, const LoadOptions& options,
                      Job& job) {
  options.table.check();
  std::vector<DocumentSource> sources = list_sources(std::move(documents), options, job);
  refuse_unused_options(sources, options);
  if (!options.rejects.empty()) check_place_of_rejects(sources, options, *engine.store);
  store::Transaction transaction = engine.store->begin(job);
  Loader loader(transaction, options, job, engine);
  begin_reading(sources, job);
  for (DocumentSource& source : sources) loader.read(source);
  return loader.commit();
}

}  // namespace ternion::sparql
