#!/bin/sh
# Double-click this on a Mac. It finds a Python that is new enough, and runs start.py with it.

start="$(dirname -- "$0")/start.py"
if [ ! -f "$start" ]; then
    echo "This file works only in the Tabletop Lab folder, beside start.py. Put it back, and open it there."
    exit 1
fi

problem="this computer has none"
IFS=:
for folder in $PATH; do
    # Without Apple's developer tools, the python3 beside xcode-select is a stub that offers to install them.
    if [ -x "$folder/xcode-select" ] && ! "$folder/xcode-select" -p >/dev/null 2>&1; then
        continue
    fi
    for python in "$folder/python3" "$folder"/python3.[1-9][0-9]; do
        "$python" -c 'import sys; sys.exit(11 if sys.version_info < (3, 11) else 0)' </dev/null >/dev/null 2>&1
        case $? in
        0) exec "$python" "$start" "$@" ;;
        11) problem="the one on this computer is older" ;;
        esac
    done
done

echo "Tabletop Lab needs Python 3.11 or later, and $problem."
echo "Download it from https://www.python.org/downloads/ and run the installer. Then open this file again."
exit 1
