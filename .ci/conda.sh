# Source it, in the project's top folder.

# conda_program NAME PACKAGE: the path of a program that Debian lacks. If it is not on PATH, it goes into build/tools/.
conda_program() {
    command -v "$1" && return
    local prefix=$PWD/build/tools/${2/=/-}
    if [[ ! -x $prefix/bin/$1 ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "$1 is missing. Put it on PATH, or install micromamba, which then fetches $2 from conda-forge." >&2
            return 1
        fi
        micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$2" >&2 || return
    fi
    echo "$prefix/bin/$1"
}

# conda_for_windows FOLDER PACKAGE...: puts those packages' Windows programs there.
conda_for_windows() {
    cmp --quiet "$1/packages.txt" <<<"${*:2}" && return
    if ! command -v micromamba >/dev/null; then
        echo "micromamba is missing. Install it; it then fetches ${*:2} for Windows from conda-forge." >&2
        return 1
    fi
    rm -rf "$1"
    micromamba create --yes --quiet --prefix "$1" --platform win-64 --override-channels --channel conda-forge "${@:2}" &&
        echo "${*:2}" >"$1/packages.txt"
}
