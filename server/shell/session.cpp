#include "server/shell/session.h"

#include <utility>

#include "server/shell/pager.h"
#include "server/shell/prologue.h"
#include "server/terminal/messages.h"
#include "server/terminal/print_result.h"
#include "sparql/results/formats.h"

namespace ternion::shell {
namespace {

Job::Seconds run_query(const Session& session, std::string_view text, RequestOptions options,
                       View view) {
  options.profile = view == View::profile;
  return session.show([&](Job& job, const OutputSink& sink) {
    if (view != View::rows) return sink(session.backend->plan(text, options, job));
    Result result = session.backend->query(text, options, job);
    const bool is_graph = result.kind() == ResultKind::quads;
    terminal::Presentation presentation = {
        .format = is_graph ? session.graph_format : session.solutions_format,
        .screen = session.output().screen(),
        .prefixes = Prologue(text, options.base).prefixes};
    presentation.prefixes.merge(options.prefixes);
    terminal::print_result(result, presentation, sink);
  });
}

}  // namespace

void Session::run_sparql(std::string_view text) {
  Prologue prologue(text, request.base);
  if (!prologue.is_all) {
    RequestOptions options = request;
    options.prefixes = prefixes();
    const View wanted = std::exchange(next_view, std::nullopt).value_or(view);
    const bool is_update = Database::is_update(text);
    if (is_update && wanted != View::rows) {
      throw Error(Fault::invalid, ".explain and .profile are for queries; the update was not run");
    }
    const Job::Seconds time =
        is_update ? change([&](Job& job) { return backend->update(text, options, job); })
                  : run_query(*this, text, options, wanted);
    if (timer) terminal::say("Time: " + terminal::duration_text(time));
  }
  for (auto& [name, iri] : prologue.prefixes) request.prefixes[name] = std::move(iri);
  request.base = prologue.base;
}

Job::Seconds Session::show(const Work& work) const {
  terminal::Activity activity(timeout);
  Job& job = activity.job();
  std::optional<Pager> paged;
  if (const auto screen = output().screen(); pager && screen && !file) paged.emplace(*screen);

  const OutputSink through_pager = [&](std::string_view text) {
    activity.hide_progress();
    paged->write(text);
  };
  try {
    work(job, paged ? through_pager : activity.sink(output()));
  } catch (const terminal::ReaderGone&) {
    // The rest is not wanted, but later statements are.
  }
  const Job::Seconds time = job.elapsed() - (paged ? paged->waited() : Job::Seconds());
  if (paged) paged->finish();
  return time;
}

Job::Seconds Session::change(const std::function<std::string(Job& job)>& work) const {
  terminal::Activity activity(timeout);
  activity.conclude(work(activity.job()));
  return activity.job().elapsed();
}

Prefixes Session::prefixes() const {
  Prefixes known = request.prefixes;
  known.merge(backend->prefixes());
  known.merge(common_prefixes());
  return known;
}

void Session::set_format(std::string_view name) {
  const std::string format = terminal::format_named(name);
  const bool for_graphs = format != terminal::table_format && output_format(format).for_quads;
  (for_graphs ? graph_format : solutions_format) = format;
}

}  // namespace ternion::shell
