/*
 * What a compiler reports of a design without running it: its timing, loops and area. It is no run.
 * A profile has runs, a report, or both. Several files, even of several formats, add to one report.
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
	bool is_ii_asked_for; /* the author wanted no lower one */
	struct maybe trips;   /* of one entry, at most */
	struct maybe cycles;  /* of all its entries in one call of the kernel, at most */
	uint64_t unroll;      /* 0: unknown */
	bool is_serial;       /* only one of its iterations at a time may be in some inner loops */
	bool has_inner;       /* loops, even if the report does not list them */
	const char *cause;    /* in the compiler's words; or NULL */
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

enum simulation {
	SIMULATION_NONE,
	SIMULATION_PASSED,
	SIMULATION_FAILED
};

/* One call of a kernel, and its clock. A period that is not known is NAN. */
struct timing {
	struct maybe min_cycles, max_cycles; /* from its start to its end */
	struct maybe interval_cycles;        /* from its start to the next one's, at most */
	struct maybe simulated_cycles;       /* the longest call of a co-simulation */
	enum simulation simulation;
	double target_ns, estimated_ns;
	double achieved_ns; /* after routing */

	/* Where the estimate is worst; each may be unknown. */
	const char *critical_module;
	struct location critical_line;
};

enum stage_kind {
	STAGE_SEQUENTIAL,
	STAGE_PIPELINE,
	STAGE_DATAFLOW /* its children run side by side */
};

/* A module of a Vitis kernel. */
struct stage {
	const char *name;
	const char *parent; /* NULL for the top one, or if it is not known */
	enum stage_kind kind;
	struct maybe max_cycles, interval_cycles;
	struct location location;
};

struct compiled_kernel {
	const char *name;
	size_t arrival;
	bool has_namesake; /* so it has been numbered, and no profile's kernel is taken for it */
	VEC(struct loop) loops;   /* each before those within it */
	VEC(struct stage) stages; /* likewise */
	struct timing timing;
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
	double stated_pct;      /* of a report that gives this in place of `available`; or 0 */
};

/* NAN if it is not known. */
static inline double area_used_pct(const struct area *area)
{
	return area->stated_pct > 0 ? area->stated_pct : 100 * area->used / area->available;
}

struct compiled {
	file_vec files;      /* that it was read from */
	file_vec side_files; /* that a reader has found beside those, whether of use or not */
	struct build *build; /* holds the source paths, the compiler's release and the clock */
	VEC(struct compiled_kernel *) kernels; /* those whose loops are reported */
	VEC(struct area) area;
	const char *part;      /* the device; or NULL */
	bool has_every_kernel; /* of the design, rather than one of them */
	/* As with Intel: it runs at whatever clock the fitter reaches, and so cannot miss one. */
	bool clock_follows_fit;
	bool is_joined; /* its kernels are those of the profile */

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

/* The period that it can run at: its target or, if slower, the achieved one, else the estimate. */
double timing_period_ns(const struct timing *timing);
/* False if it meets its target, or if that cannot be told. */
bool timing_is_missed(const struct timing *timing);
/* The clock that the kernel can run at; NAN if it is not known. */
double compiled_clock_mhz(const struct compiled *compiled, const struct compiled_kernel *kernel);

/* The report's kernel that is the profile's of this name; NULL unless exactly one is. */
const struct compiled_kernel *
compiled_kernel_for(struct pool *pool, const struct compiled *compiled, const char *name);
