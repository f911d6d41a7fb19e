/* Steps the main thread of a process through its system calls with ptrace(2), so that a test can
 * deliver a signal at an exact point, whatever the load. */
#pragma once

#include <sys/types.h>

typedef struct {
  pid_t pid;
  bool has_exited;
  int wait_status; /* once it has exited */
} TracedProcess;

/* Starts `command`, which is split at spaces, and stops it before its first instruction. Its
 * standard output and error go to `log_path`. Returns false if ptrace is not permitted. */
[[nodiscard]] bool traced_process_start(TracedProcess *process, const char *command,
                                        const char *log_path);

/* Runs the main thread to its next system call entry or exit. Returns false once it has exited. */
bool traced_process_step(TracedProcess *process);

/* Waits until none of the other threads is runnable. */
void traced_process_wait_for_threads(const TracedProcess *process);

/* Sends SIGKILL, unless the process has exited, and reaps it. */
void traced_process_kill(TracedProcess *process);
