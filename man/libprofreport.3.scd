libprofreport(3)

# NAME

libprofreport - read and compare FPGA profiles

# SYNOPSIS

*#include <profreport.h>*

Compile and link with *pkg-config --cflags --libs profreport*. The header is C99
and C++. It has the full reference, and a few more functions.

# DESCRIPTION

The library gives a program the tables of prof-report-metrics(7) and the *diff*
of prof-report(1). It never prints or exits. Names and text are const char \*,
and rows and indexes are size_t, from 0. No argument may be NULL, except when
freeing. You free profiles and diffs; tables, strings and diagnostics live as
long as the object that they came from. Use each object from one thread at a
time.

## Loading a profile

*prof_new*(), *prof_free*(_profile_)
	Make and free a profile. *prof_new*() returns NULL if memory ran out.

*prof_add_file*(_profile_, _path_)
	Adds a file, a folder, a recording or a saved report. Several runs count as
	repeats.

*prof_set_option*(_profile_, _name_, _value_)
	Sets an option of prof-report(1) that affects loading, such as "kernel" or
	"fmax". Set "keep-launches" to "yes" for the tables timeline, launches and
	samples.

*prof_load*(_profile_)
	Reads the files. It returns false if this or any earlier step failed, so you
	need check only this call.

*prof_get_diagnostic*(_profile_, _index_)
	Returns an error, warning or note, or NULL after the last. It has a severity
	(PROF_NOTE, PROF_WARNING or PROF_ERROR), and the strings code, file (or NULL),
	cause and remedy.

*prof_save*(_profile_, _stream_)
	Writes a saved report to a FILE \*. It returns false on failure.

## Reading a table

*prof_get_table*(_profile_, _name_), *prof_row_count*(_table_)
	Return a table, or NULL on an error, and its number of rows.

*prof_cell_text*(_table_, _row_, _column_)
	Returns the text in the column of that name, or NULL if the cell is empty or a
	number.

*prof_cell_number*(_table_, _row_, _column_, &_value_)
	Reads a double. It returns false if the value was not measured.

*prof_has_column*(_table_, _column_)
	Checks a column's name. A misspelt one otherwise reads as empty cells.

## Comparing two profiles

*prof_diff_new*(), *prof_diff_free*(_diff_)
	Make and free a diff. *prof_diff_new*() returns NULL if memory ran out.

*prof_diff_set_option*(_diff_, _name_, _value_)
	Sets "per", or adds a "fail-on" rule, as in prof-report(1). Your rules replace
	the default gate unless one of them is "default". A bad option makes the
	verdict undecided.

*prof_diff_run*(_diff_, _base_, _candidate_)
	Compares two loaded profiles, which must outlive the diff. It returns
	PROF_PASSED, PROF_FAILED or PROF_UNDECIDED. Never take the last for a pass.

*prof_diff_get_table*(_diff_)
	Returns a row for each comparison, or NULL if nothing could be compared. The
	columns are under *Output of diff* in prof-report(1). failed and inconclusive
	hold the text "true" or "false". base, new and the changes are numbers. kernel
	and item may be empty.

*prof_diff_get_diagnostic*(_diff_, _index_)
	Returns a diagnostic of the diff. If the verdict is undecided, one says why.

# COMPATIBILITY

A program runs with every later release that has the same soname. Tables,
columns and the codes of diagnostics keep their names, but a column may move.
The changelog lists any exception.

# EXAMPLES

## Stalls

This prints the worst stall of each kernel.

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

## Diff

This compares a baseline with a new run, by the default gate and one more rule.
It prints the checks that failed, and has the exit status of *prof-report diff*.

```
#include <profreport.h>
#include <stdio.h>
#include <string.h>

static void print_problem(const struct prof_diagnostic *problem)
{
	if (problem->file)
		fprintf(stderr, "%s: ", problem->file);
	fprintf(stderr, "%s [%s]\\n", problem->cause, problem->code);
}

static bool load(struct prof_profile *profile, const char *path)
{
	const struct prof_diagnostic *problem;

	prof_add_file(profile, path);
	const bool loaded = prof_load(profile);

	for (size_t i = 0; (problem = prof_get_diagnostic(profile, i)); i++)
		print_problem(problem);
	return loaded;
}

static const char *text(const struct prof_table *table, size_t row,
			const char *column)
{
	const char *cell = prof_cell_text(table, row, column);

	return cell ? cell : "-";
}

static void print_result(const struct prof_diff *diff)
{
	const struct prof_table *table = prof_diff_get_table(diff);
	const struct prof_diagnostic *problem;

	for (size_t i = 0; (problem = prof_diff_get_diagnostic(diff, i)); i++)
		print_problem(problem);
	for (size_t row = 0; table && row < prof_row_count(table); row++)
		if (strcmp(text(table, row, "failed"), "true") == 0)
			printf("%s %s fails: %s\\n", text(table, row, "table"),
			       text(table, row, "kernel"), text(table, row, "rule"));
}

int main(int argc, char **argv)
{
	struct prof_profile *base = prof_new(), *candidate = prof_new();
	struct prof_diff *diff = prof_diff_new();
	enum prof_verdict verdict = PROF_UNDECIDED;

	if (argc == 3 && base && candidate && diff &&
	    load(base, argv[1]) && load(candidate, argv[2])) {
		prof_diff_set_option(diff, "fail-on", "default");
		prof_diff_set_option(diff, "fail-on", "kernels.cycles:+2%");
		verdict = prof_diff_run(diff, base, candidate);
		print_result(diff);
	}
	prof_diff_free(diff);
	prof_free(candidate);
	prof_free(base);
	return verdict == PROF_PASSED ? 0 : verdict == PROF_FAILED ? 1 : 2;
}
```

# SEE ALSO

prof-report(1), prof-report-metrics(7), libprofmark(3)
