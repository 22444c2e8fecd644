/* hypgen's settings. Those on threads and memory go straight to the core. */
#ifndef HGPG_SETTINGS_H
#define HGPG_SETTINGS_H

/* hypgen.max_jobs */
extern int hgpg_max_jobs;

extern void hgpg_define_settings(void);

#endif
