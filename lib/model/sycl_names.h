/*
 * The names that authors gave their SYCL kernels and pipes, out of those that the compiler made.
 * Each function gives back any other name as it is.
 */
#pragma once

#include "base/text.h"

/* How much of a name to keep. More is needed only to tell two apart. */
enum name_length {
	NAME_OWN,    /* Adder */
	NAME_SCOPED, /* main::Adder */
	NAME_EXACT,  /* main::lambda#3::Adder */
	NAME_FULL    /* as the compiler has it */
};

/* Takes a demangled name. */
const char *sycl_kernel_name(struct pool *pool, const char *name, enum name_length length);
/* "8>" of "Fir<... 8>": all that Intel's report has of it, if none of its files gives the stem. */
const char *sycl_kernel_label(const char *name);
/* Takes the name of the pipe's channel. */
const char *sycl_pipe_name(struct pool *pool, const char *name, enum name_length length);
