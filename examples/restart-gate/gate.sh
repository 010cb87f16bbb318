#!/bin/sh
# Fails if a saved plan restarts a VM, or may. Needs jq.
#
#   terraform plan -out=plan && terraform show -json plan | ./gate.sh && terraform apply plan
set -eu

# With -n and input, a show that failed and printed nothing fails the gate too.
restarts=$(jq -nr '
  input | .resource_changes[]?
  | select(.type == "zvirt_vm" and .change.actions == ["update"])
  | if .change.after_unknown.planned_restart then "\(.address) may restart, for a value that is not known yet"
    elif .change.after.planned_restart != .change.before.planned_restart then "\(.address) restarts (\(.change.after.planned_restart))"
    else empty end')

if [ -n "$restarts" ]; then
	echo "$restarts" >&2
	exit 1
fi
