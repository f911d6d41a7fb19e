/* The memory that Linux can give this process before the OOM killer runs. */
#pragma once

/* In bytes: the minimum of what the system has and what each enclosing cgroup (v1 or v2) allows,
 * swap included. `root_directory` contains proc/ and sys/. Infinite if nothing states a limit. */
double mh_memory_read_available_bytes(const char *root_directory);
