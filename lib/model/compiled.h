/*
 * What a compiler reports of a design without running it: its loops and its area. It is no run. A
 * profile has runs, a report, or both. Several files, even of several formats, add to one report.
 */
#pragma once

#include "model/file.h"
#include "model/source_path.h"
#include "table/table.h"

enum pipelining {
	PIPELINING_UNKNOWN, /* as of an NDRange kernel's loops, to which it does not apply */
	PIPELINED,
	NOT_PIPELINED
};

enum ii_kind {
	II_EXACT,
	II_UNLESS_STALLED,
	II_AT_LEAST /* it has inner loops */
};

/* A loop in the hardware. One that was fully unrolled is none. */
struct loop {
	const char *name;
	struct location location;
	size_t depth; /* from 1 */
	enum pipelining pipelining;
	uint64_t ii; /* its initiation interval; 0: it has none */
	enum ii_kind ii_kind;
	uint64_t unroll;   /* 0: unknown */
	bool is_serial;    /* only one of its iterations at a time may be in some inner loops */
	bool has_inner;    /* loops, even if the report does not list them */
	const char *cause; /* in the compiler's words; or NULL */
	VEC(struct location) culprits;
};

/* An outer loop that is not pipelined is the usual shape of a good design. */
static inline bool loop_is_impaired(const struct loop *loop)
{
	return loop->is_serial ||
	       (!loop->has_inner && (loop->ii > 1 || loop->pipelining == NOT_PIPELINED));
}

/* Where a loop should have an II, it is not pipelined, or the report cannot tell. */
static inline bool loop_lacks_ii(const struct loop *loop)
{
	return !loop->has_inner && loop->pipelining != PIPELINING_UNKNOWN && !loop->ii;
}

struct compiled_kernel {
	const char *name;
	size_t arrival;
	bool has_namesake; /* so it has been numbered, and no profile's kernel is taken for it */
	VEC(struct loop) loops; /* each before those within it */
};

enum basis {
	BASIS_ESTIMATED,
	BASIS_FITTED
};

struct area {
	const char *kernel; /* NULL: the whole design */
	const char *resource;
	enum basis basis;
	double used, available; /* NAN: unknown */
};

struct compiled {
	file_vec files;      /* that it was read from */
	struct build *build; /* holds the source paths, the compiler's release and the clock */
	VEC(struct compiled_kernel *) kernels; /* those whose loops are reported */
	VEC(struct area) area;
	bool has_every_kernel; /* of the design, rather than one of them */
	bool is_joined;        /* its kernels are those of the profile */

	/* One that was saved by itself has finished tables, in place of kernels and area. */
	bool saved;
	table_vec saved_tables;
};

/* Where messages about the whole report point: at its first file. */
static inline struct place compiled_place(const struct compiled *compiled)
{
	return at_file(compiled->files.items[0]->input->name);
}

/* An empty one, to be read from these files, of which there is at least one. */
struct compiled *compiled_new(struct pool *pool, const file_vec *files);
struct compiled_kernel *compiled_add_kernel(struct pool *pool, struct compiled *compiled,
					    struct span name);
/* Unless the amount is unknown, or another file has given that figure of the whole design. */
void compiled_add_area(struct pool *pool, struct compiled *compiled, struct area area);
/* Whether its estimates and its fit cannot be for the same device. */
bool compiled_has_two_devices(const struct compiled *compiled);
struct location compiled_location(struct pool *pool, struct compiled *compiled, const char *path,
				  uint64_t line);
/* Once all is read: numbers the kernels that share a name, and notes which loops have inner ones.
 */
void compiled_settle(struct pool *pool, struct compiled *compiled);

/* The report's kernel that is the profile's of this name; NULL unless exactly one is. */
const struct compiled_kernel *
compiled_kernel_for(struct pool *pool, const struct compiled *compiled, const char *name);
