#include "server/cli/command_line.h"

#include <fmt/core.h>

#include "server/cli/option_kinds.h"
#include "server/terminal/print_result.h"
#include "server/terminal/reports.h"
#include "store/control/spelling.h"

namespace ternion::cli {
namespace {

void add_resources(CLI::App& app, Settings& settings) {
  add_count(app, "--threads", settings.threads, "Use this many threads (default: all cores)");
  add_size(app, "--memory-limit", settings.memory_limit, "Use at most this much, as in 512M or 4G");
}

void add_limits(CLI::App& app, Arguments& to) {
  add_resources(app, to.settings);
  add_timeout(app, to.timeout);
}

void add_spark(CLI::App& app, spark::SparkOptions& spark) {
  const auto is_setting = [](const std::string& text) {
    return text.find('=', 1) == std::string::npos ? "takes KEY=VALUE" : "";
  };
  add(app, "--spark-master", "URL", spark.master, "The cluster for <csi:engine> \"spark\"")
      ->envname("TERNION_SPARK_MASTER");
  add_text(app, "--spark-submit", "FILE", spark.submit, "Spark's program (default: on the PATH)")
      ->envname("TERNION_SPARK_SUBMIT");
  add_repeated(app, "--spark-conf", "KEY=VALUE", spark.settings,
               "A setting of Spark's; may be repeated")
      ->envname("TERNION_SPARK_CONF")
      ->delimiter('\n')
      ->check(is_setting);
  add_text(app, "--spark-work-dir", "DIR", spark.work_dir,
           "A folder that the whole cluster reaches")
      ->envname("TERNION_SPARK_WORK_DIR");
}

CLI::Option* add_db(CLI::App& app, Arguments& to) {
  return add(app, "--db", "DIR", to.db, "The folder of the store")->check(not_empty);
}

void add_table_options(CLI::App& app, Arguments& to, bool for_data) {
  for (const store::TableOption& option : store::table_options()) {
    CLI::Option* added =
        add(app, option.name, option.value_name, to.load.table.*option.value, option.help);
    added->check(not_empty)->group("Tables");
    if (for_data) added->needs("--data");
  }
}

/// What --data does depends on whether the command writes.
constexpr const char* data_beside_store = "Also query this file, in memory; may be repeated";
constexpr const char* data_into_store =
    "Load this file first; may be repeated.\nIt stays in --db, unless that is --read-only";

void add_db_or_data(CLI::App& app, Arguments& to, const char* data_help) {
  add_db(app, to);
  add_repeated(app, "--data", "FILE", to.data, data_help);
  add(app, "--data-format", "F", to.load.format, "Its syntax (default: by its ending)")
      ->needs("--data");
  add_table_options(app, to, true);
}

CLI::Option* add_endpoint(CLI::App& app, Arguments& to) {
  return add(app, "--endpoint", "URL", to.endpoint, "A running server's SPARQL endpoint")
      ->check(not_empty)
      ->excludes("--db");
}

void add_union(CLI::App& app, Arguments& to) {
  app.add_flag("--union-default-graph", to.union_default_graph,
               "Let the default graph be the union of all graphs");
}

void add_format(CLI::App& app, Arguments& to, const std::string& help) {
  const auto keep = [&to](const std::string& name) {
    try {
      to.format = terminal::format_named(name);
    } catch (const Error& error) {
      throw UsageError(error.what());
    }
  };
  app.add_option_function<std::string>("--format", keep, help)->type_name("F");
}

void add_request(CLI::App& app, Arguments& to) {
  add_text(app, "TEXT", "", to.text, "The SPARQL text");
  add(app, "-f,--file", "FILE", to.text_file, "Read it from a file; - is standard input")
      ->excludes("TEXT");
  add(app, "--base", "IRI", to.base, "What relative IRIs resolve against");
  add_union(app, to);
}

void declare_load(CLI::App& app, Arguments& to) {
  add_db(app, to)->required();
  add(app, "FILE", "", to.files, "Files, perhaps compressed, or folders; - is standard input")
      ->required();
  add(app, "--graph", "IRI", to.load.graph, "The graph for triples that name none")
      ->check(not_empty);
  add(app, "--format", "F", to.load.format, "The files' syntax (default: by their endings)");
  add(app, "--base", "IRI", to.load.base, "For relative IRIs (default: each file's URL)");
  add_text(app, "--skip-bad", "REJECTS_FILE", to.load.rejects,
           "Write bad statements here, and load the rest")
      ->check(not_empty);
  app.add_flag_callback(
      "--replace", [&to] { to.load.replace = LoadOptions::Replace::graph; },
      "Empty the graph first, in the same transaction");
  add_table_options(app, to, false);
  add_limits(app, to);
}

void declare_sample(CLI::App& app, Arguments& to) {
  add(app, "NAME", "", to.name, "One of the samples below")->required();
  add_db(app, to)->required();
  add_limits(app, to);
  app.footer(terminal::samples_report());
}

void declare_query(CLI::App& app, Arguments& to) {
  add_db_or_data(app, to, data_beside_store);
  add_request(app, to);
  add_format(app, to,
             "table (on a terminal), tsv (in a pipe), csv, json, xml, geojson;\n"
             "for graphs turtle, ntriples, nquads, trig, rdfxml, jsonld, graphml, mtx");
  app.add_flag("--explain", to.explain, "Print the plan, and run nothing");
  app.add_flag("--profile", to.profile, "Also print each operator's rows and time")
      ->excludes("--explain");
  add_spark(app, to.spark);
  add_limits(app, to);
}

void declare_update(CLI::App& app, Arguments& to) {
  add_db(app, to)->required();
  add_request(app, to);
  add_spark(app, to.spark);
  add_limits(app, to);
}

void declare_shell(CLI::App& app, Arguments& to) {
  add_db_or_data(app, to, data_into_store);
  CLI::Option* endpoint = add_endpoint(app, to)->excludes("--data");
  app.add_flag("--read-only", to.settings.read_only, "Only read, which works beside a server")
      ->needs("--db");
  add_format(app, to, "The format of results, until .format changes it");
  add_union(app, to);
  add_spark(app, to.spark);
  add_limits(app, to);
  for (const char* local : {"--union-default-graph", "--threads", "--memory-limit"}) {
    endpoint->excludes(local);
  }
}

void declare_serve(CLI::App& app, Arguments& to) {
  http::ServerOptions& server = to.server;
  add_db_or_data(app, to, data_into_store);
  add(app, "--host", "HOST", server.host, "The address to listen on")->capture_default_str();
  add(app, "--port", "PORT", server.port, "0 picks a free one")->capture_default_str();
  app.add_flag("--read-only", to.settings.read_only, "Refuse every write");
  add_text(app, "--credentials", "FILE", server.credentials_file,
           "Require one of its lines: user:password, or a token")
      ->check(not_empty);
  add_repeated(app, "--cors", "ORIGIN", server.cors_origins, "Let its pages use the server");
  add_repeated(app, "--server-name", "NAME", server.server_names, "A name that clients call it by");
  add_repeated(app, "--allow-host", "HOST[:PORT]", server.reach.hosts,
               "Let LOAD and SERVICE reach this host");
  add_repeated(app, "--allow-folder", "DIR", server.reach.folders, "Let LOAD read this folder");
  add_text(app, "--backup-dir", "DIR", server.backup_dir,
           "Where `ternion backup --endpoint` writes");
  add_size(app, "--max-body", server.max_body, "The largest request body");
  add_count(app, "--max-connections", server.max_connections, "Connections at one time");
  add_count(app, "--max-running", server.max_running, "Queries and writes at one time");
  app.add_flag_callback(
      "--quiet", [&server] { server.log_requests = false; }, "Log no line per request");
  add_union(app, to);
  add_spark(app, to.spark);
  add_resources(app, to.settings);
  add_timeout(app, server.timeout);
}

void declare_dump(CLI::App& app, Arguments& to) {
  add_db(app, to)->required();
  add_text(app, "--graph", "IRI", to.graph, "Only this graph, as triples")->check(not_empty);
  app.add_flag_callback(
         "--default-graph", [&to] { to.graph = ""; }, "Only the default graph")
      ->excludes("--graph");
  add_format(app, to, "nquads (default), trig, turtle, ntriples, rdfxml, jsonld");
  add_limits(app, to);
}

void declare_inspection(CLI::App& app, Arguments& to) {
  add_db(app, to)->required();
  add_limits(app, to);
}

void declare_backup(CLI::App& app, Arguments& to) {
  add_db(app, to);
  add(app, "TARGET_DIR", "", to.target, "A missing or empty folder");
  add_endpoint(app, to)->excludes("TARGET_DIR");
  add_limits(app, to);
}

void declare_algorithms(CLI::App& app, Arguments& to) {
  add(app, "NAME", "", to.name, "Show this one's options and an example");
}

void declare_generate(CLI::App& app, Arguments& to) {
  add(app, "KIND", "", to.name, "man for the page, or bash or zsh for completion")->required();
}

struct Declaration {
  const char* name;
  const char* summary;
  void (*declare)(CLI::App& app, Arguments& to);
  Command run;
};

constexpr Declaration declarations[] = {
    {"load", "Read RDF files and tables into a store", declare_load, run_load},
    {"sample", "Load a bundled data set", declare_sample, run_sample},
    {"query", "Run a SPARQL query", declare_query, run_query},
    {"update", "Run a SPARQL update", declare_update, run_update},
    {"shell", "Work interactively, or run a piped script", declare_shell, run_shell},
    {"serve", "Answer over HTTP", declare_serve, run_serve},
    {"dump", "Write out a store or a graph", declare_dump, run_dump},
    {"stats", "Count triples by graph and predicate", declare_inspection, run_stats},
    {"check", "Verify checksums, and that the indexes agree", declare_inspection, run_check},
    {"backup", "Copy a store", declare_backup, run_backup},
    {"algorithms", "Describe the graph algorithms", declare_algorithms, run_algorithms},
    {"generate", "Print the man page, or a completion script", declare_generate, run_generate}};

/// A misspelt word explains more than what CLI11 then finds missing, so it is looked for first.
std::string cause_of(const CLI::ParseError& error, const CLI::App& program,
                     const CLI::App& command) {
  std::vector<std::string> names;
  if (!program.remaining().empty() && &command == &program) {
    const std::string word = program.remaining().front();
    for (const Declaration& declaration : declarations) names.emplace_back(declaration.name);
    if (!word.starts_with('-')) return "unknown command " + word + did_you_mean(word, names);
  }
  names.clear();
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
  }
  for (const std::string& word : program.remaining(true)) {
    if (!word.starts_with('-') || word == "-" || word == "--") continue;
    const std::string option = word.substr(0, word.find('='));
    if (nearest_match(option, names) == option) return option + " must follow the command";
    return "unknown option " + option + did_you_mean(option, names);
  }
  return error.what();
}

}  // namespace

Command parse_command_line(int argc, const char* const* argv, Arguments& arguments) {
  CLI::App program("A SPARQL triple store with graph algorithms built in.", "ternion");
  program.set_version_flag("--version", "ternion " TERNION_VERSION);
  program.require_subcommand(0, 1);
  program.formatter(std::make_shared<PlainHelp>());
  Command chosen = nullptr;
  for (const Declaration& declaration : declarations) {
    CLI::App* command = program.add_subcommand(declaration.name, declaration.summary);
    command->group("Commands")->final_callback([&] { chosen = declaration.run; });
    declaration.declare(*command, arguments);
  }
  program.footer("`ternion COMMAND --help` lists a command's options.");

  try {
    // CLI11 takes the words last first. `help load` is `load --help`.
    std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
    if (!words.empty() && words.front() == "help") {
      words.erase(words.begin());
      words.emplace_back("--help");
    }
    program.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::CallForVersion& version) {
    terminal::Output().write(fmt::format("{}\n", version.what()));
    return nullptr;
  } catch (const CLI::CallForHelp&) {
    terminal::Output().write(program.help());
    return nullptr;
  } catch (const CLI::ParseError& error) {
    const std::vector<CLI::App*> given = program.get_subcommands();
    const CLI::App& command = given.empty() ? program : *given.front();
    throw UsageError(fmt::format("{}\nSee `ternion {}--help`.", cause_of(error, program, command),
                                 given.empty() ? "" : command.get_name() + ' '));
  }
  if (!chosen) throw UsageError("give a command\n\n" + program.help());
  try {
    arguments.load.table.check();
  } catch (const Error& error) {
    throw UsageError(error.what());
  }
  return chosen;
}

Outline outline_command_line() {
  Outline outline;
  Arguments unused;
  for (const Declaration& declaration : declarations) {
    CLI::App app;
    declaration.declare(app, unused);
    CommandOutline command = {declaration.name, declaration.summary};
    for (const CLI::Option* option : app.get_options()) {
      (option->nonpositional() ? command.options : command.arguments)
          .push_back(outline_of(*option));
    }
    outline.push_back(std::move(command));
  }
  return outline;
}

}  // namespace ternion::cli
