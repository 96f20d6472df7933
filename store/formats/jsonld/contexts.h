// Applies @context values, inline or in local files. Nothing is fetched from another host.
#pragma once

#include <deque>
#include <map>
#include <mutex>

#include "store/formats/jsonld/context.h"

namespace ternion::store {

/// Owns the active contexts of one document, and makes each only once. Thread-safe.
class JsonLdContexts {
 public:
  /// `folder` is where the document's relative references to contexts lead. Without one, no file
  /// is read.
  JsonLdContexts(const JsonDocument& document, const std::optional<std::filesystem::path>& folder,
                 std::string base, Job& job, MemoryBudget& budget);

  const JsonLdContext& initial() const { return *initial_; }

  MemoryBudget& budget() const { return budget_; }

  /// Whose @context it is: a node's, or that in the definition of a property or of a type.
  enum class Owner : uint8_t { node, property, type };

  /// The context that results from `local` on top of `active`. A bad one throws an Error, never
  /// BadJsonLd: what follows cannot be read without it.
  const JsonLdContext& apply(const JsonLdContext& active, const Json& local, Owner owner);

  /// The value may lie in the document or in a context's file.
  Error error_of(const BadJsonLd& bad) const;

 private:
  const JsonLdContext& apply_whole(const JsonLdContext& active, const Json& local, Owner owner,
                                   size_t file_depth);
  const JsonLdContext& apply_each(const JsonLdContext& active, const Json& local, Owner owner,
                                  size_t file_depth);
  const JsonLdContext& apply_object(const JsonLdContext& active, const Json& object, Owner owner,
                                    bool is_inline);
  JsonLdContext& derive(const JsonLdContext& active, const Json& local);
  const Json& load(const Json& reference);
  void spend(size_t steps, const Json& local);

  const JsonDocument& document_;
  std::optional<std::string> folder_iri_;
  Job& job_;
  MemoryBudget& budget_;
  Reservation memory_;
  std::deque<JsonLdContext> contexts_;
  std::map<std::tuple<const JsonLdContext*, const Json*, Owner>, const JsonLdContext*> known_;
  std::map<std::string, const Json*> written_;  ///< Nodes' contexts, by their canonical text.
  std::map<std::string, JsonDocument> files_;   ///< By URL.
  size_t steps_left_;
  const JsonLdContext* initial_ = &contexts_.front();
  mutable std::recursive_mutex mutex_;
};

}  // namespace ternion::store
