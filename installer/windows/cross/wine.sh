# Wine's settings. Source it, after setting WINEPREFIX.

# Wine links the Desktop, Documents and the like to HOME, so that must lead to nothing of value.
export HOME=$WINEPREFIX/home
# The profile's path is not ASCII. It stays within the code page, since Wine's shortcuts lose any other letter.
export USER='Zoë Müller'
export WINEDEBUG=${WINEDEBUG:--all} WINEDLLOVERRIDES='mshtml,winemenubuilder.exe=;netsh.exe=n,b'
# Debian's Wine crashes if TMPDIR is set.
unset TMPDIR XDG_RUNTIME_DIR DISPLAY WAYLAND_DISPLAY
mkdir -p "$HOME"

# Debian's Wine keeps its server's socket in a folder that this file names.
end_wine() {
    wineserver --kill || true
    wineserver --wait
    [[ ! -s $WINEPREFIX/wineserver ]] || rm -rf "/tmp/$(<"$WINEPREFIX/wineserver")" "$WINEPREFIX/wineserver"
}
