# shellcheck shell=bash

# Runs a program or function with no arguments while the rest of the line runs, and prints the
# first's output after the second's. It fails, once both have ended, if either did.
#   side_by_side FIRST SECOND [ARGUMENT...]
side_by_side() {
  local first=$1 output job
  shift
  # Unlike a job started with &, this one can be interrupted from the terminal.
  exec {output}< <("$first" 2>&1)
  job=$!
  # Testing the second's status directly would turn off set -e inside it.
  set +e
  (
    set -e
    "$@"
  )
  local status=$?
  set -e
  cat <&"$output"
  wait "$job"
  return "$status"
}
