/*
 * Older reports do not say which loop calls a module, and none says how often one instance is
 * called. The cycles tell: a call must fit into those that its body does not spend in loops. Where
 * they allow more than one answer, the number of calls stays unknown.
 */
#include "readers/vitis/calls.h"

enum {
	MAX_WEIGHED_MODULES = 100, /* each is held against every loop, so more are not placed */
	HANDSHAKE_CYCLES = 2       /* that a call may add to its module's own */
};

/* A body from which a module might be called. */
struct site {
	const struct module *module;
	struct body *body;
	struct maybe room; /* its cycles outside its loops */
	uint64_t taken;    /* of those, by the calls that have been placed */
	bool is_claimed;   /* by any call, even one that is in doubt */
};

typedef VEC(struct site) site_vec;

bool may_be_same_module(const struct module *a, const struct module *b)
{
	return !a->body.cycles.known || !b->body.cycles.known ||
	       a->body.cycles.value == b->body.cycles.value;
}

static uint64_t less(uint64_t count, uint64_t part)
{
	return count - MIN(count, part);
}

static struct maybe room_in(const struct body *body)
{
	struct maybe room = body->cycles;

	vec_each(loop, &body->loops) {
		room.known &= (*loop)->cycles.known;
		room.value = less(room.value, (*loop)->cycles.value);
	}
	return room;
}

/* NOLINTNEXTLINE(misc-no-recursion): the parsers bound the nesting of loops */
static void add_sites(struct pool *pool, const struct module *module, struct body *body,
		      site_vec *sites)
{
	*vec_push(pool, sites) = (struct site){ module, body, room_in(body) };
	vec_each(loop, &body->loops)
		add_sites(pool, module, &(*loop)->body, sites);
}

static void add_call(struct pool *pool, struct body *body, struct module *callee, bool is_certain)
{
	*vec_push(pool, &body->calls) =
		(struct call){ .module = callee, .times = { is_certain, 1 } };
}

/* ---- Placing modules by their cycles ---- */

static bool has_room_for(const struct site *site, const struct module *callee, uint64_t taken)
{
	const struct maybe cycles = callee->body.cycles;
	const bool can_be_in_pipeline =
		callee->body.kind == STAGE_PIPELINE || (cycles.known && !cycles.value);

	if (site->module == callee)
		return false;
	if (site->body->kind == STAGE_PIPELINE)
		return can_be_in_pipeline;
	return !site->room.known || (cycles.known && less(site->room.value, taken) >= cycles.value);
}

/* Whether one call would explain most of the site's time. */
static bool is_filled_by(const struct site *site, const struct module *callee)
{
	const struct maybe cycles = callee->body.cycles;

	return site->room.known && cycles.known && cycles.value <= site->room.value &&
	       site->room.value - cycles.value <= site->room.value / 5;
}

typedef VEC(struct site *) site_list;

/* Calls that run side by side or in different branches share their cycles, so room may run out. */
static site_list sites_for(struct pool *pool, const site_vec *sites, const struct module *callee)
{
	site_list large_enough = { 0 }, still_free = { 0 };

	vec_each(site, sites) {
		if (has_room_for(site, callee, 0))
			*vec_push(pool, &large_enough) = site;
		if (has_room_for(site, callee, site->taken))
			*vec_push(pool, &still_free) = site;
	}
	return still_free.count ? still_free : large_enough;
}

static bool may_have_loops(const struct module *module)
{
	return module->body.kind != STAGE_PIPELINE &&
	       (module->body.loops.count || module->instances.count || module->is_outline);
}

/* `rival` is the next in length, which might fill the same sites; or NULL. False if it finds none.
 */
static bool place_by_cycles(struct pool *pool, const site_vec *sites, struct module *callee,
			    const struct module *rival)
{
	SCRATCH_POOL(scratch, pool);
	const site_list possible = sites_for(scratch, sites, callee);
	bool is_certain = true, is_placed = false;

	vec_each(site, &possible)
		is_certain &= possible.count == 1 ||
			      (is_filled_by(*site, callee) && !(*site)->is_claimed &&
			       !(rival && is_filled_by(*site, rival)));
	vec_each(item, &possible) {
		struct site *site = *item;

		if (is_certain || is_filled_by(site, callee)) {
			add_call(pool, site->body, callee, is_certain);
			is_placed = site->is_claimed = true;
		}
		if (is_certain && site->body->kind == STAGE_SEQUENTIAL)
			site->taken += callee->body.cycles.value;
		site->body->may_call_loops |= may_have_loops(callee);
	}
	return is_placed;
}

static int by_longest(const void *left, const void *right)
{
	const struct module *a = *(struct module *const *)left, *b = *(struct module *const *)right;
	const int order = ORDER(b->body.cycles.value, a->body.cycles.value);

	return order ? order : strcmp(a->name, b->name);
}

/* Gives those that could not be placed. */
static module_vec place_all_by_cycles(struct pool *pool, const site_vec *sites, module_vec *callees)
{
	module_vec rest = { 0 };

	if (callees->count > MAX_WEIGHED_MODULES) {
		vec_each(site, sites)
			site->body->may_call_loops = true;
		return *callees;
	}
	vec_sort(callees, by_longest);
	vec_each(callee, callees)
		if (!place_by_cycles(pool, sites, *callee,
				     callee == vec_last(callees) ? NULL : callee[1]))
			*vec_push(pool, &rest) = *callee;
	return rest;
}

/* ---- The instances of one module ---- */

/* A file of that name from another build is no description of it. */
static struct module *module_called(const struct call *call, const struct map *modules)
{
	struct module *described = map_get(modules, span_of(call->module_name));

	return described && (!call->module || may_be_same_module(described, call->module))
		       ? described
		       : call->module;
}

/* Leaves the body one call of each module that it names, and adds those to `placed`. */
static void resolve_calls(struct pool *pool, struct body *body, const struct map *by_instance,
			  const struct map *modules, struct map *placed)
{
	const call_vec stated = body->calls;
	struct map own = { 0 };

	body->calls = (call_vec){ 0 };
	vec_each(call, &stated) {
		const struct call *listed = map_get(by_instance, span_of(call->instance));
		struct module *callee = module_called(listed ? listed : call, modules);

		body->may_call_loops |= !callee;
		if (callee && map_mark(pool, &own, span_of(callee->name))) {
			add_call(pool, body, callee, true);
			map_mark(pool, placed, span_of(callee->name));
		}
	}
}

void place_calls(struct pool *pool, struct module *module, const struct map *modules)
{
	struct map by_instance = { 0 }, placed = { 0 };
	site_vec sites = { 0 };
	module_vec callees = { 0 };

	add_sites(pool, module, &module->body, &sites);
	vec_each(call, &module->instances)
		*map_slot(pool, &by_instance, span_of(call->instance)) = call;
	vec_each(site, &sites)
		resolve_calls(pool, site->body, &by_instance, modules, &placed);
	vec_each(call, &module->instances) {
		struct module *callee = module_called(call, modules);

		if (callee && map_mark(pool, &placed, span_of(callee->name)))
			*vec_push(pool, &callees) = callee;
	}

	const bool is_certain = module->places_calls || !module->body.loops.count;

	if (!is_certain)
		callees = place_all_by_cycles(pool, &sites, &callees);
	vec_each(callee, &callees)
		add_call(pool, &module->body, *callee, is_certain);
}

module_vec place_strays(struct pool *pool, const struct module *top, const module_vec *members)
{
	SCRATCH_POOL(scratch, pool);
	struct map called = { 0 };
	site_vec sites = { 0 }, open_sites = { 0 };
	module_vec uncalled = { 0 };

	vec_each(module, members)
		add_sites(scratch, *module, &(*module)->body, &sites);
	vec_each(site, &sites) {
		vec_each(call, &site->body->calls)
			map_mark(scratch, &called, span_of(call->module->name));
		if (!site->module->lists_instances)
			*vec_push(scratch, &open_sites) = *site;
	}
	vec_each(module, members)
		if (*module != top && map_mark(scratch, &called, span_of((*module)->name)))
			*vec_push(pool, &uncalled) = *module;

	module_vec strays = place_all_by_cycles(pool, &open_sites, &uncalled);

	/* Some may lie only within each other. */
	vec_each(module, members)
		*vec_push(pool, &strays) = *module;
	return strays;
}

/* ---- How often ---- */

/* The compiler makes such a module of one loop, which is entered from one place. */
static bool is_made_of_a_loop(const struct module *module)
{
	return strstr(module->name, "_Pipeline_") != NULL;
}

/* Known if some calls, with their handshakes, take just these cycles. */
static struct maybe calls_that_fill(uint64_t room, uint64_t cycles)
{
	const uint64_t count = room / cycles, handshakes = HANDSHAKE_CYCLES * (count + 1);

	return (struct maybe){ room % cycles <= handshakes && handshakes < cycles, count };
}

static void count_calls_at(const struct site *site)
{
	const call_vec *calls = &site->body->calls;
	uint64_t spare = site->room.value;

	vec_each(call, calls)
		spare = less(spare, call->module->body.cycles.value);
	vec_each(call, calls) {
		const uint64_t cycles = call->module->body.cycles.value;

		if (!call->times.known || !cycles || spare < cycles ||
		    is_made_of_a_loop(call->module))
			continue;
		call->times = calls->count == 1 ? calls_that_fill(site->room.value, cycles)
						: (struct maybe){ 0 };
	}
}

void count_calls(struct pool *pool, struct module *module)
{
	SCRATCH_POOL(scratch, pool);
	site_vec sites = { 0 };

	add_sites(scratch, module, &module->body, &sites);
	vec_each(site, &sites)
		if (site->room.known && site->body->kind == STAGE_SEQUENTIAL)
			count_calls_at(site);
}
