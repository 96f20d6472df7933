#include "store/transaction.h"

#include <tbb/task_arena.h>

#include <utility>

#include "store/control/error.h"
#include "store/document_encoder.h"
#include "store/history.h"
#include "store/ids/inline_terms.h"
#include "store/pages/page_writer.h"
#include "store/quad_finder.h"
#include "store/quad_writer.h"
#include "store/used_terms.h"

namespace ternion::store {
namespace {

/// Every commit writes the prefixes again. They only shorten what is shown, so more are ignored.
constexpr size_t most_prefix_bytes = size_t{16} << 10;

void require_storable(std::span<const Id> ids) {
  if (std::ranges::any_of(ids, [](Id id) { return id == no_id || is_local(id); })) {
    throw std::logic_error("an id that the store did not give cannot be stored");
  }
}

/// A sweep reads about the whole store, so it waits until about as much may have died.
bool is_sweep_due(const Manifest& manifest, uint64_t live_bytes) {
  const uint64_t quads = manifest.tree(Index::psog).rows;
  return manifest.erased_quads > quads / 2 + std::min<uint64_t>(quads, 100) ||
         manifest.term_bytes_since_erasing > live_bytes / 2 + (uint64_t{1} << 20);
}

}  // namespace

class Transaction::State {
 public:
  State(const std::shared_ptr<History>& history, Job& work)
      : turn(history, work),
        job(work),
        last_view(history->resume().snapshot),
        manifest(last_view->manifest()),
        pages(std::make_shared<PageWriter>(history->disk(), history->last().pages->head())),
        dictionary(manifest.dictionary, *pages, job),
        quads(manifest, *pages, job) {}

  // Views share the pages, and may live on after the turn has passed.
  ~State() { pages->roll_back(); }

  /// A step that throws may leave the trees half changed, so nothing can follow it. While the
  /// step waits for its own tasks, its thread starts none of the caller's.
  template <class Step>
  auto run(const Step& step) {
    if (std::exchange(failed_, true)) {
      throw Error(Fault::invalid, "the transaction cannot go on after an earlier failure");
    }
    if constexpr (std::is_void_v<decltype(step())>) {
      tbb::this_task_arena::isolate(step);
      failed_ = false;
    } else {
      auto result = tbb::this_task_arena::isolate(step);
      failed_ = false;
      return result;
    }
  }

  Id intern(TermView term) {
    return run([&] {
      dictionary.make_room();
      return dictionary.intern(term);
    });
  }

  std::shared_ptr<const Snapshot> view() {
    dictionary.flush();
    quads.flush();
    if (!differs_from(*last_view)) return last_view;
    pages->pin();
    last_view = std::make_shared<Snapshot>(pages, manifest, turn.history().new_version(), false);
    return last_view;
  }

  bool differs_from(const Snapshot& snapshot) const {
    return manifest.encode() != snapshot.manifest().encode();
  }

  History::Turn turn;
  Job& job;
  std::shared_ptr<const Snapshot> last_view;
  Manifest manifest;
  std::shared_ptr<PageWriter> pages;
  DictionaryWriter dictionary;
  QuadWriter quads;

 private:
  bool failed_ = false;
};

Transaction::Transaction(const std::shared_ptr<History>& history, Job& job)
    : state_(std::make_unique<State>(history, job)) {}

Transaction::Transaction(Transaction&& other) noexcept = default;
Transaction& Transaction::operator=(Transaction&& other) noexcept = default;
Transaction::~Transaction() = default;

std::shared_ptr<const Snapshot> Transaction::view() {
  return state_->run([&] { return state_->view(); });
}

QuadSink Transaction::document(TermView graph) {
  State* state = state_.get();
  auto encoder = std::make_shared<DocumentEncoder>(state->dictionary, state->manifest.blank_nodes,
                                                   state->pages->memory(), graph);
  return [state, encoder](QuadBatch&& batch) {
    state->run([&] { state->quads.write(Edit::add, encoder->encode(batch)); });
  };
}

Id Transaction::intern(TermView term) {
  const Id value = inline_id(term);
  return value != no_id ? value : state_->intern(term);
}

Id Transaction::intern_triple(const std::array<Id, 3>& parts) {
  require_storable(parts);
  return state_->intern(StoredTriple(parts).term());
}

Id Transaction::new_blank() { return make_id(Tag::blank, state_->manifest.blank_nodes++); }

void Transaction::insert(QuadColumns quads) {
  for (const Column& column : quads) require_storable(column);
  state_->run([&] { state_->quads.write(Edit::add, std::move(quads)); });
}

void Transaction::erase(QuadColumns quads) {
  state_->run([&] { state_->quads.write(Edit::erase, std::move(quads)); });
}

void Transaction::create_graphs(std::vector<Id> graphs) {
  std::erase(graphs, default_graph);
  std::ranges::sort(graphs);
  graphs.erase(std::unique(graphs.begin(), graphs.end()), graphs.end());
  require_storable(graphs);
  state_->run([&] { state_->quads.set_created(graphs, true); });
}

void Transaction::drop_graphs(std::vector<Id> graphs) {
  const auto before = view();
  const GraphSet dropped = GraphSet::listed(std::move(graphs), *before);
  QuadFinder finder(*before, dropped);
  std::vector<QuadRange> ranges;
  finder.find({}, Index::psog, ranges);
  state_->run([&] {
    Cursor cursor = before->cursor(Index::psog, Caching::skip);
    for (const QuadRange& range : ranges) {
      scan_rows(cursor, {.keys = 4}, range.rows, [&](const Rows& rows, size_t count) {
        state_->job.check();
        QuadColumns quads;
        for (size_t row = 0; row < count; ++row) {
          if (!dropped.contains(rows[3][row])) continue;
          for (size_t i = 0; i < quads.size(); ++i) quads[i].push_back(rows[i][row]);
        }
        std::swap(quads[0], quads[1]);
        state_->quads.write(Edit::erase, std::move(quads));
      });
    }
    state_->quads.set_created(dropped.members(*before), false);
  });
}

void Transaction::add_prefixes(const Prefixes& prefixes) {
  Prefixes& kept = state_->manifest.prefixes;
  size_t bytes = 0;
  for (const auto& [prefix, iri] : kept) bytes += prefix.size() + iri.size();
  for (const auto& [prefix, iri] : prefixes) {
    const auto old = kept.find(prefix);
    const size_t freed = old == kept.end() ? 0 : prefix.size() + old->second.size();
    if (bytes - freed + prefix.size() + iri.size() > most_prefix_bytes) continue;
    bytes += prefix.size() + iri.size() - freed;
    kept[prefix] = iri;
  }
}

Changes Transaction::commit() {
  const std::unique_ptr<State> state = std::move(state_);
  return state->run([&] {
    state->dictionary.forget();
    state->quads.flush();
    History& history = state->turn.history();
    Manifest& manifest = state->manifest;
    const Changes changes = state->quads.changes();
    manifest.erased_quads += changes.erased;
    if (!state->differs_from(*history.last().snapshot) && !history.disk()->unfinished()) {
      return changes;
    }

    if (manifest.erased_quads != 0) {
      manifest.term_bytes_since_erasing += state->dictionary.added_bytes();
    }
    if (is_sweep_due(manifest, state->pages->live_bytes())) {
      state->job.begin_stage("dropping unused terms");
      sweep(manifest.dictionary, used_terms(manifest, *state->pages, state->job), *state->pages,
            state->job);
      manifest.erased_quads = 0;
      manifest.term_bytes_since_erasing = 0;
    }
    state->job.check();
    state->pages->commit(manifest.encode());
    history.publish();
    return changes;
  });
}

}  // namespace ternion::store
