/*
 * Finding files that have the same bytes, without comparing each with each. Nearly all differ in
 * their heads, which are at hand. Only the others are read to their end.
 */
#include "io/search.h"
#include "load/plan/plan.h"

/* The first file with this one's checksum, which is itself if that is new. */
static const struct profile_file *first_with_content(struct originals *originals,
						     struct profile_file *file)
{
	const uint64_t checksum = input_checksum(file->input);
	void **slot = map_slot(originals->pool, &originals->by_content, KEY_OF(checksum));

	if (!*slot)
		*slot = file;
	return *slot;
}

const struct profile_file *find_original(struct originals *originals, struct profile_file *file)
{
	const uint64_t head = checksum_of(file->input->head);
	void **slot = map_slot(originals->pool, &originals->by_head, KEY_OF(head));

	if (!*slot) {
		*slot = file;
		return NULL;
	}
	if (map_mark(originals->pool, &originals->shared_heads, KEY_OF(head)))
		first_with_content(originals, *slot);

	const struct profile_file *first = first_with_content(originals, file);

	return first != file && inputs_are_equal(first->input, file->input) ? first : NULL;
}
