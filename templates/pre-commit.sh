#!/bin/sh
# Written by `handoff init`; `handoff init --remove` undoes it.
if command -v handoff >/dev/null 2>&1; then handoff lint --staged --new-only || [ $? -ne 1 ] || exit 1; fi # added by handoff init
earlier="$(dirname "$0")/pre-commit-before-handoff"; if [ -x "$earlier" ]; then "$earlier" "$@" || exit; fi
