#include "sparql/mapping/mapping.h"

#include <fmt/core.h>

#include "sparql/federation/network.h"
#include "sparql/mapping/stages.h"
#include "sparql/quads/templates.h"
#include "sparql/syntax/limits.h"
#include "sparql/syntax/parse.h"
#include "sparql/update/stored_ids.h"

namespace ternion::sparql {
namespace {

/// A query keeps every term that it meets. So one that treats each row on its own starts afresh
/// after this much of the table, and needs no more memory for a longer one.
constexpr size_t bytes_of_a_round = size_t{32} << 20;

bool treats_rows_alone(const Select& select) {
  return !select.grouped && !select.distinct && select.windows.empty() && select.offset == 0 &&
         !select.limit;
}

Query read_mapping(const std::filesystem::path& file, const std::string& base, Job& job,
                   Reservation& memory) {
  store::Input input = store::Input::file(file);
  std::string text;
  input.append_to(text, max_request_bytes + 1, job);
  Query query = parse_query(text, {.source = input.name(), .base = base, .memory = &memory});
  if (query.form != Query::Form::construct) {
    throw Error(Fault::invalid, input.name() + ": a mapping must be a CONSTRUCT query");
  }
  return query;
}

}  // namespace

Mapping::Mapping(const std::filesystem::path& file, const std::string& base, Term graph,
                 GraphCache& graph_cache, Job& job, MemoryBudget& memory)
    : memory_(memory, "the mapping itself"),
      query_(read_mapping(file, base, job, memory_)),
      stages_(stages_of(query_.select)),
      graph_(std::move(graph)),
      graph_cache_(graph_cache),
      job_(job) {}

bool Mapping::apply(store::TableReader& table, store::Transaction& transaction) {
  TableInput input(table, bind_columns(stages_[0], query_.declarations, table, job_), counts_);
  const auto snapshot = transaction.view();
  const Network network({.everything = true});  // The operator wrote the mapping.
  const bool in_rounds = std::ranges::all_of(stages_, treats_rows_alone);
  Tally tally;
  for (uint64_t before = UINT64_MAX; !input.at_end() && before != table.rows_read();) {
    before = table.rows_read();
    Context context = {.snapshot = snapshot,
                       .job = job_,
                       .memory = table.memory(),
                       .declarations = query_.declarations,
                       .graph_cache = &graph_cache_,
                       .network = &network,
                       .now = now_};
    run(0, input.take(in_rounds ? bytes_of_a_round : SIZE_MAX, context), context,
        [&](Batches rows) { insert(std::move(rows), context, transaction, tally); });
    if (!in_rounds) break;
  }

  table.finish();
  const auto [wanted, made] = tally;
  if (made < wanted) {
    job_.notice(
        fmt::format("{}: {} of the template's {} triples are left out, where a cell is "
                    "empty or a variable has no fitting value",
                    table.name(), wanted - made, wanted));
  } else if (made == 0 && table.rows_read() > 0) {
    job_.notice(table.name() + ": the mapping made no triple");
  }
  transaction.add_prefixes(query_.declarations.prefixes);
  return made > 0;
}

void Mapping::run(size_t stage, Plan::Input input, Context& context,
                  const std::function<void(Batches)>& finish) {
  if (stage == stages_.size()) return finish(std::move(input.rows));
  Plan plan(stages_[stage], resolve_dataset(query_.dataset, false, context), context, false,
            std::move(input));
  run(stage + 1, {stages_[stage].projection, plan.run()}, context, finish);
}

void Mapping::insert(Batches rows, Context& context, store::Transaction& transaction,
                     Tally& tally) const {
  Templates templates(query_.construct, graph_, context);
  StoredIds stored(transaction, context);
  for (const Batch& solutions : rows) {
    store::QuadColumns quads = templates.fill(solutions);
    tally.wanted += solutions.rows() * query_.construct.size();
    tally.made += quads[0].size();
    stored.replace_in(quads);
    if (!quads[0].empty()) transaction.insert(std::move(quads));
  }
}

}  // namespace ternion::sparql
