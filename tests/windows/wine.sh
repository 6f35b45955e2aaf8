# shellcheck shell=bash
# Sourced. Starts a new Wine prefix that has the Windows git on its PATH, and ends it when the script does.
# Gives $windows, the cross-build's folder; $scratch, an empty folder; and $scratch/bin/datlint, which runs datlint.exe.
windows=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../../build/windows")
scratch=$(mktemp -d)
# Wine reads file names in the locale's encoding.
export LC_ALL=C.UTF-8 WINEPREFIX=$scratch/prefix WINEPATH=Z:$windows/git WINEDEBUG=-all
# Without these, a new prefix asks to download .NET and a browser engine, and writes menu entries.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' DISPLAY=
# Debian's `wine` is a script that costs more than the programs under test.
PATH=/usr/lib/wine:$PATH

trap 'wineserver --kill; wineserver --wait; rm -rf "$scratch"' EXIT
mkdir "$WINEPREFIX" "$scratch/bin"
# Wine's services would otherwise start with each program, and keep its pipes open.
wineserver --persistent </dev/null >/dev/null 2>&1
wine64 wineboot --init </dev/null >/dev/null 2>&1

# shellcheck disable=SC2016
printf '#!/bin/sh\nexec /usr/lib/wine/wine64 %q "$@"\n' "$windows/bin/datlint.exe" >"$scratch/bin/datlint"
chmod +x "$scratch/bin/datlint"
