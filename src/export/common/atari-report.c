#include "export/common/atari-report.h"

#include "base/i18n.h"

#include <string.h>

void
mh_export_job_report_atari_screen(MhExportJob *job, const MhAtariScreen *screen) {
  unsigned used_mask = 0;
  for (int i = 0; i < screen->indices->width * screen->indices->height; i++)
    used_mask |= 1U << screen->indices->pixels[i];
  mh_export_report_add_entry(job->report, _("Pixels"), "%d × %d", screen->indices->width,
                             screen->indices->height);
  mh_export_report_add_entry(job->report, _("Colours used"), "%d", __builtin_popcount(used_mask));
  memcpy(job->report->palette, screen->palette, sizeof screen->palette);
  if (mh_export_job_is_preview(job))
    job->report->preview_image = mh_atari_screen_dup_image(screen, 0);
}
