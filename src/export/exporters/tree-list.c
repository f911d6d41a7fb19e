/* The position, height and species of every tree, as CSV. */
#include "export/exporters/exporters.h"

#include "base/i18n.h"
#include "base/number-format.h"
#include "export/common/memory-estimate.h"
#include "render/vegetation/tree-scatter.h"

[[nodiscard]] static bool
write_tree_list(MhExportJob *job, GError **error) {
  g_autoptr(MhTerrain) terrain = mh_export_job_generate_terrain(job, error);
  if (!terrain)
    return false;
  job->options->appearance.style = MH_STYLE_NATURAL;
  g_autoptr(MhScene) scene = mh_export_job_create_scene(job, terrain, MH_SHADOW_RESOLUTION_EDITOR);
  MhTreeScatter scatter = mh_create_tree_scatter(scene);
  int decimal_count = mh_compute_decimal_count(scatter.spacing);
  int cell_count = scatter.cell_columns * scatter.cell_rows;
  int total_count = 0;
  g_autoptr(GString) text = g_string_new("x,y,z,height,kind");
  MhTree trees[MH_MAX_SPAN_LENGTH];
  for (int cell = 0; cell < cell_count; cell++) {
    if (!mh_progress_report(job->progress, (double)cell / cell_count, error))
      return false;
    int tree_count = mh_tree_scatter_generate_cell(&scatter, cell, trees);
    for (const MhTree *tree = trees; tree < trees + tree_count; tree++, total_count++) {
      mh_string_append_number(text, "\n", tree->x, decimal_count);
      mh_string_append_number(text, ",", tree->y, decimal_count);
      mh_string_append_number(text, ",", tree->z, decimal_count);
      mh_string_append_number(text, ",", tree->height, decimal_count);
      g_string_append(g_string_append(text, ","), mh_tree_kind_names[tree->kind]);
    }
  }
  mh_export_report_add_entry(job->report, _("Trees"), "%d", total_count);
  mh_export_job_render_top_preview(job, scene);
  return mh_export_job_add_file(
      job, job->path, g_string_free_to_bytes(g_string_append(g_steal_pointer(&text), "\n")), error);
}

const MhExporter mh_tree_list_exporter = {.plan = mh_export_plan_scene, .write = write_tree_list};
