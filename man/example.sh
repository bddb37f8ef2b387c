#!/bin/sh
# example.sh PAGE N: prints the Nth program under the page's EXAMPLE or EXAMPLES, with scdoc's
# doubled backslashes undone.
awk -v wanted="$2" '
	/^# EXAMPLE/ { in_examples = 1 }
	in_examples && /^```/ { fences++; next }
	fences == 2 * wanted - 1
' "$1" | sed 's/\\\\/\\/g'
