#include "sparql/federation/network.h"
#include "sparql/library/arguments.h"
#include "sparql/library/requests.h"
#include "sparql/update/operations.h"

namespace ternion::sparql {
namespace {

void impose_dataset(const DatasetClause& clause, Update& update, Reservation& memory) {
  size_t bytes = 0;
  for (const auto* graphs : {&clause.default_graphs, &clause.named_graphs}) {
    for (const Term& graph : *graphs) bytes += sizeof graph + graph.view().bytes().size();
  }
  for (Update::Operation& operation : update.operations) {
    auto* modify = std::get_if<Modify>(&operation);
    if (!modify) continue;
    if (modify->dataset || modify->with) {
      throw Error(Fault::invalid,
                  "an update that has USING or WITH cannot be given graphs by its request too");
    }
    memory.grow(bytes);
    modify->dataset = clause;
  }
}

}  // namespace

WriteSummary run_update(Engine& engine, std::string_view text, const RequestOptions& options,
                        Job& job) {
  Reservation memory(engine.store->memory(), "the update itself");
  Update update = parse_update(text, parse_options_of(options, memory));
  if (const auto clause = dataset_clause_of(options)) impose_dataset(*clause, update, memory);

  const Network network(options.reach);
  store::Transaction transaction = engine.store->begin(job);
  const UpdateScope scope = {.transaction = transaction,
                             .job = job,
                             .memory = engine.store->memory(),
                             .declarations = update.declarations,
                             .graph_cache = engine.graph_cache,
                             .network = network,
                             .cluster = engine.cluster.get(),
                             .union_default_graph = options.union_default_graph};
  for (const Update::Operation& operation : update.operations) {
    job.check();
    if (const auto* modify = std::get_if<Modify>(&operation))
      update.declarations.base = modify->base;
    std::visit([&](const auto& step) { sparql::apply(step, scope); }, operation);
  }
  const store::Changes changes = transaction.commit();
  return {.inserted = changes.inserted, .erased = changes.erased};
}

}  // namespace ternion::sparql
