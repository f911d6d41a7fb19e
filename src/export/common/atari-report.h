/* What the exporters of 16-colour images report. */
#pragma once

#include "atari/screen.h"
#include "export/common/job.h"

/* Reports the screen's size, colour count and palette, and in a preview its image. */
void mh_export_job_report_atari_screen(MhExportJob *job, const MhAtariScreen *screen);
