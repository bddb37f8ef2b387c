/* How diff finds a line again after the source was edited and its file renamed. */
#include "support.h"

/*
 * A kernel from one word for each line of its source. "rA1" is a read (w is a write) on a line
 * whose text is A, with a stall of 1 %. A dot is a line without an access.
 */
static struct prof_profile *lines(const char *file, bool with_source, const char *words)
{
	const char *embedded_file = with_source ? file : "other.h";
	struct text source = { .pool = pool };
	struct text accesses = { .pool = pool };
	unsigned line = 0;

	for (struct span rest = span_of(words); rest.size;) {
		const struct span word = span_cut(&rest, ' ');

		line++;
		if (span_is(word, ".")) {
			text_printf(&source, ".|");
			continue;
		}

		const char *op = word.at[0] == 'r' ? "read" : "write";
		const char text = word.at[1];
		const char stall = word.at[2];

		text_printf(&source, "%c|", text);
		text_printf(&accesses, "global %s 32 %s:%u stall=%c\n", op, file, line, stall);
	}
	return load_sketch(pool_printf(pool, "source %s %s\nkernel k\n%sclock 100\n", embedded_file,
				       source.at, accesses.at),
			   "");
}

static const struct {
	const char *base, *candidate;
	bool with_source;
	expected_rows paired; /* by their stalls, which tell the lines apart */
	expected_rows unpaired;
} edits[] = {
	{ .base = "rA1 rB2 wC3",
	  .candidate = ". . rA1 . rB2 wC3",
	  .with_source = true,
	  .paired = ROWS(ROW("base=1", "new=1"), ROW("base=2", "new=2"), ROW("base=3", "new=3")),
	  .unpaired = NO_ROWS },
	{ .base = "rA1 rB2",
	  .candidate = "rB2 rA1",
	  .with_source = true,
	  .paired = ROWS(ROW("base=2", "new=2"), ROW("base=1", "new=1")),
	  .unpaired = NO_ROWS },
	{ .base = "rA1 rB2 rC3",
	  .candidate = "rA1 rX2 rC3",
	  .with_source = true,
	  .paired = ROWS(ROW("base=1", "new=1"), ROW("base=2", "new=2"), ROW("base=3", "new=3")),
	  .unpaired = NO_ROWS },
	{ .base = "rA1 rB2",
	  .candidate = "rN9 rA1 rB2",
	  .with_source = true,
	  .paired = ROWS(ROW("base=1", "new=1"), ROW("base=2", "new=2")),
	  .unpaired = ROWS(ROW("verdict=added")) },
	{ .base = "rA1 rB2 rC3",
	  .candidate = "rA1 wX2 rC3",
	  .with_source = true,
	  .paired = ROWS(ROW("base=1", "new=1"), ROW("base=3", "new=3")),
	  .unpaired = ROWS(ROW("verdict=added"), ROW("verdict=removed")) },
	{ .base = "rA1 rB2 rC3",
	  .candidate = "rA1 rX8 rY9 rC3",
	  .with_source = true,
	  .paired = ROWS(ROW("base=1", "new=1"), ROW("base=3", "new=3")),
	  .unpaired = ROWS(ROW("verdict=added"), ROW("verdict=added"), ROW("verdict=removed")) },
	{ .base = "wP5 rA1 wQ6",
	  .candidate = "rA9 wP5 rA1 wQ6",
	  .with_source = true,
	  .paired = ROWS(ROW("base=5", "new=5"), ROW("base=1", "new=1"), ROW("base=6", "new=6")),
	  .unpaired = ROWS(ROW("verdict=added")) },
	{ .base = "rA1 rB2 wC3",
	  .candidate = ". . rA1 rB2 . wC3",
	  .with_source = false,
	  .paired = ROWS(ROW("base=1", "new=1"), ROW("base=2", "new=2"), ROW("base=3", "new=3")),
	  .unpaired = NO_ROWS },
	{ .base = "rA1 rB2 rC3",
	  .candidate = ". rA1 rB2 rC3 . rD9",
	  .with_source = false,
	  .paired = ROWS(ROW("base=1", "new=1"), ROW("base=2", "new=2"), ROW("base=3", "new=3")),
	  .unpaired = ROWS(ROW("verdict=added")) },
	{ .base = "rA1 . rB2 . . rC3",
	  .candidate = "rN9 . . . rA1 . rB2 . . rC3",
	  .with_source = false,
	  .paired = ROWS(ROW("base=1", "new=1"), ROW("base=2", "new=2"), ROW("base=3", "new=3")),
	  .unpaired = ROWS(ROW("verdict=added")) },
};

START_TEST(lines_are_paired_across_edits_and_renames)
{
	struct prof_profile *base = lines("/old/a.cl", edits[_i].with_source, edits[_i].base);
	struct prof_profile *candidate =
		lines("/new/b.cl", edits[_i].with_source, edits[_i].candidate);
	const struct prof_diff *diff = compare(base, candidate, "").diff;

	expect_diff_row_list(diff, WHERE("table=lines", "metric=stall_pct"), edits[_i].paired);
	/* A line that came or went has one row, which is of no metric. */
	expect_diff_row_list(diff, WHERE("table=lines", EMPTY("metric")), edits[_i].unpaired);
}
END_TEST

void add_tests(TCase *tests)
{
	add_loop(lines_are_paired_across_edits_and_renames, COUNT_OF(edits));
}
