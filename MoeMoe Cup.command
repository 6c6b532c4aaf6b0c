#!/bin/sh
# Double-click this on a Mac. On Linux, choose "Run as a program" or "Run in terminal".
"$(dirname "$0")/scripts/setup" && "$(dirname "$0")/.venv/bin/python" "$(dirname "$0")/manage.py" launch "$@" && exit
status=$?
# The window would close before the message could be read.
[ -t 0 ] && printf 'Enter キーで閉じます / Press Enter to close ' && read -r _
exit "$status"
