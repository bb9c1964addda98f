#!/usr/bin/env bash
# Runs a binfloat command in N shards with GNU parallel, and prints the merged result.
# Usage: shards.sh N check|ulp|mine ARGUMENT...
set -euo pipefail
count=$1
shift
reports=$(mktemp -d)
trap 'rm -r "$reports"' EXIT

# A shard with a failed row exits with 1. The merge decides, and refuses if a report is missing.
seq 0 $((count - 1)) |
    parallel --quote binfloat "$@" --shard "{}/$count" --json --output "$reports/{}.json" || true
binfloat merge "$reports"/*.json
