/*
 * A host program for the real XRT, which needs no board with XCL_EMULATION_MODE=noop. Inside a range
 * called "frame", it sends a buffer of 4,096 bytes to the device three times.
 */
#include <cstdlib>

#include <experimental/xrt_profile.h>
#include <xrt/xrt_bo.h>
#include <xrt/xrt_device.h>

int main(int count, char **)
{
	const size_t bytes = 4096;
	const xrtDeviceHandle device = xrtDeviceOpen(0);
	const xrtBufferHandle buffer = device ? xrtBOAlloc(device, bytes, 0, 0) : nullptr;

	if (!buffer)
		return EXIT_FAILURE;
	xrtURStart(1, "frame", "");
	for (int i = 0; i < 3; i++)
		xrtBOSync(buffer, XCL_BO_SYNC_BO_TO_DEVICE, bytes, 0);
	xrtUREnd(1);
	/* Any argument makes it end as if it had crashed. */
	if (count > 1)
		_Exit(EXIT_FAILURE);
	xrtBOFree(buffer);
	xrtDeviceClose(device);
	return EXIT_SUCCESS;
}
