#!/bin/sh
# Prints the program in the EXAMPLE section of a page, with scdoc's doubled backslashes undone.
# shellcheck disable=SC2016
sed -n '/^# EXAMPLE/,/^# SEE/ { /^```/,/^```/ { /^```/!p } }' "$1" | sed 's/\\\\/\\/g'
