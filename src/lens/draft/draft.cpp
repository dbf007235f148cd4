#include "lens/draft/draft.h"

#include "base/error.h"
#include "base/strings.h"
#include "lens/draft/parts.h"

namespace dst::lens {

void draft::Draft::show_progress(const std::string& step, const Entity& entity) const {
  check_interrupts();
  if (!context.progress) return;
  context.progress(step + " table " + std::to_string(&entity - entities.data() + 1) + " of " +
                   std::to_string(entities.size()));
}

Files draft_project(const std::string& name, const std::vector<Table>& tables,
                    const DraftContext& context) {
  draft::Draft draft{context, draft::name_entities(tables)};
  for (const draft::Entity& entity : draft.entities) {
    draft.nouns.insert(
        {join(entity.words, ""), draft::phrase(entity.words), join(entity.noun, "")});
  }
  for (draft::Entity& entity : draft.entities) {
    draft.show_progress("reading", entity);
    read_columns(draft, entity);
    find_primary_key(draft, entity);
  }
  add_declared_links(draft);
  infer_links(draft);
  mark_linked(draft);

  name_bridges(draft);
  hide_secrets(draft);
  for (draft::Entity& entity : draft.entities) {
    check_interrupts();
    choose_time(entity);
    describe_columns(entity, draft.nouns);
  }
  name_links(draft);
  drop_misleading_times(draft);
  find_units(draft);

  if (context.report) context.report(report_of(draft));
  return write_files(name, draft);
}

}  // namespace dst::lens
