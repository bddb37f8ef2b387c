libprofreport(3)

# NAME

libprofreport - read FPGA profiles as tables

# SYNOPSIS

*#include <profreport.h>*

Compile and link with *pkg-config --cflags --libs profreport*. The header is C99
and C++. It is the reference for each function: its arguments, its result, who
owns that, and the release that brought it.

# DESCRIPTION

The library gives a program the tables of prof-report-metrics(7) and the
comparison of prof-report(1). It has three kinds of object.

A *profile* holds the files of one or more runs. Make one with *prof_new*(), give
it options and files in any order, and call *prof_load*(). One failed step fails
the load, so it is enough to check that. The diagnostics then say what went
wrong, and after a success they hold the warnings. *prof_save*() writes a profile
as a report that can be loaded again.

A *table* has rows and named columns. Ask for cells by the column's name, since
later releases add columns. A value that was not measured is an empty cell, and
is never given as 0. A misspelt name reads as empty too, so check the names that
your program relies on with *prof_has_column*().

A *diff* compares two loaded profiles, and gives a verdict and a table of the
changes. Treat every verdict but PROF_PASSED as a failure: PROF_UNDECIDED means
that the data cannot tell, and an error among the diagnostics says why.

# COMPATIBILITY

A program that was built against one release runs with every later one that has
the same soname, without being built again. Tables, columns and the codes of
diagnostics keep their names, but a column may change its position. Where a
release drops a name or changes a behaviour, its changelog says what to do.

# EXAMPLE

Prints the worst stall of each kernel:

```
#include <profreport.h>
#include <stdio.h>

int main(int argc, char **argv)
{
	struct prof_profile *profile = prof_new();
	const struct prof_table *kernels = NULL;
	const struct prof_diagnostic *problem;
	double stall;

	if (!profile)
		return 2;
	for (int i = 1; i < argc; i++)
		prof_add_file(profile, argv[i]);
	if (prof_load(profile))
		kernels = prof_get_table(profile, "kernels");
	for (size_t i = 0; (problem = prof_get_diagnostic(profile, i)); i++)
		fprintf(stderr, "%s: %s\\n", problem->code, problem->cause);
	for (size_t row = 0; kernels && row < prof_row_count(kernels); row++)
		if (prof_cell_number(kernels, row, "max_stall_pct", &stall))
			printf("%s stalls %.1f%%\\n",
			       prof_cell_text(kernels, row, "kernel"), stall);

	const int status = kernels ? 0 : 2;

	prof_free(profile);
	return status;
}
```

# SEE ALSO

prof-report(1), prof-report-metrics(7), libprofmark(3)
