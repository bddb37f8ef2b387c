libprofreport(3)

# NAME

libprofreport - read FPGA profiles as tables

# SYNOPSIS

*#include <profreport.h>*

Compile and link with *pkg-config --cflags --libs profreport*. The header is C99
and C++, and documents each function in full.

# DESCRIPTION

The library gives the tables of prof-report-metrics(7), and the comparison of
prof-report(1). It never prints or exits, and has no mutable globals. Whatever
it returns belongs to the profile or diff that it came from. To read a long
profile.mon it runs up to three more threads, which end before the call does.

## Loading

*prof_new*(), *prof_free*(_profile_), *prof_version*()

*prof_set_option*(_profile_, _name_, _value_)
	kernel, device, launch, range, fmax, source-dir and path-map, as in
	prof-report(1). average, disk-sources and keep-launches take yes or no. The
	tables summary, timeline, launches and samples need keep-launches.

*prof_add_file*(_profile_, _path_), *prof_add_memory*(_profile_, _name_, _data_, _size_)
	Add inputs, in any order.

*prof_load*(_profile_)
	Reads them. It is false if it or any earlier call failed.

*prof_get_diagnostic*(_profile_, _index_)
	Errors, warnings and notes, then NULL. Each has a code from
	prof-report-troubleshooting(7), a place, a cause and a remedy.

## Tables

*prof_table_name*(_index_), *prof_get_table*(_profile_, _name_)

*prof_row_count*(_table_), *prof_column_name*(_table_, _index_)

*prof_cell_text*, *prof_cell_number*, *prof_cell_integer*(_table_, _row_, _column_, ...)
	NULL or false for a value that was not measured. Columns are named, since
	later releases may add some.

## Comparing

*prof_diff_new*(), *prof_diff_free*(_diff_)

*prof_diff_set_option*(_diff_, _name_, _value_)
	per and fail-on, as in prof-report(1).

*prof_diff_run*(_diff_, _base_, _candidate_)
	PROF_PASSED, PROF_FAILED or PROF_UNUSABLE.

*prof_diff_get_table*(_diff_), *prof_diff_get_diagnostic*(_diff_, _index_)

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
