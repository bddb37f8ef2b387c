/* What the few calls do that a reader of the report must not miss among the many others. */
#include "readers/xrt/xrt.h"

#define LOADS "loads the xclbin"
#define STARTS "starts a kernel"
#define WAITS "waits for a kernel"

static const struct {
	const char *name, *purpose;
} purposes[] = {
	{ "clCreateProgramWithBinary", LOADS },
	{ "xrt::device::load_xclbin", LOADS },
	{ "xrtDeviceLoadXclbin", LOADS },
	{ "xrtDeviceLoadXclbinFile", LOADS },
	{ "xrtDeviceLoadXclbinHandle", LOADS },
	{ "xclLoadXclbin", LOADS },
	{ "xclLoadXclBin", LOADS },
	/* Without monitors, these are all that a native program has to show for its kernels. */
	{ "xrt::run::start", STARTS },
	{ "xrtRunStart", STARTS },
	{ "xrt::run::wait", WAITS },
	{ "xrt::run::wait2", WAITS },
	{ "xrtRunWait", WAITS },
	{ "xrtRunWaitFor", WAITS },
};

struct activity *xrt_call_named(struct pool *pool, struct run *run, struct span name,
				const char *api)
{
	struct activity *call = activity_named(pool, &run->calls, name);

	call->api = api;
	array_each(known, purposes)
		if (span_is(name, known->name))
			call->purpose = known->purpose;
	return call;
}
