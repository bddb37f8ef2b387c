/* A temporary file that does not outlive the program, even if a signal ends that. One at a time. */
#pragma once

/* As mkostemp(): a descriptor, or -1 with errno. The name must last until it is forgotten. */
int temporary_create(char *name);
/* For when the file has been renamed or removed. */
void temporary_forget(void);
