#!/usr/bin/env bash
# A quick, fixed slice of the differential test.
exec bash "$(dirname "$0")/differential.sh" 1 20
