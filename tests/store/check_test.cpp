#include "store/index/merge.h"
#include "store/manifest.h"
#include "store/pages/page_writer.h"
#include "tests/store/stored_quads.h"
#include "tests/support/catch.h"

namespace ternion::store {

using namespace tests;
using Catch::Matchers::Matches;

TEST_CASE("check finds parts that disagree") {
  const auto disk = Disk::in_memory(ample_memory);
  Store sound(disk);
  commit_quads(sound, {{"<s", "<p", "<o", ""}, {"<s", "<p", "\"text", "<g"}});
  const Id s = make_id(Tag::iri, 0);
  const Id p = make_id(Tag::iri, 1);
  Manifest manifest = sound.snapshot()->manifest();
  PageWriter pages(disk, disk->last_commit()->head());
  const auto add = [&](Tree& tree, const Row& row) {
    Rows rows;
    for (size_t i = 0; i < tree.shape.columns(); ++i) rows[i] = {row[i]};
    merge(tree, Edit::add, rows, pages, Job());
  };

  std::string complaint;
  const auto damage = GENERATE(range(0, 7));
  switch (damage) {
    case 0: add(manifest.tree(Index::posg), {p, s, s, s}), complaint = "different quads"; break;
    case 1: add(manifest.tree(Index::op), {s, p, 1}), complaint = "pairs"; break;
    case 2: add(manifest.tree(Index::predicates), {p, 0, 1, 0}), complaint = "predicate"; break;
    case 3: add(manifest.tree(Index::graphs), {s, 1}), complaint = "graph"; break;
    case 4: add(manifest.dictionary.hashes, {7, s}), complaint = "hashes"; break;
    case 5: add(manifest.tree(Index::graphs), {s + 99, 0, 1}), complaint = "lacks a term"; break;
    default: pages.write("stray"), complaint = "nothing refers to";
  }
  pages.commit(manifest.encode());
  CHECK_THROWS_WITH(check_store(Store(disk)),
                    Matches("the store is damaged: .*" + complaint + ".*"));
}

}  // namespace ternion::store
