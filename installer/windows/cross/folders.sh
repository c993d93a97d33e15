# Where the Windows build keeps its files. Source it.
# shellcheck disable=SC2034

cache=${XDG_CACHE_HOME:-$HOME/.cache}/cursor-remote/windows
debian=$cache/debian
prefix=$cache/libraries
programs=$cache/programs

project=$(readlink -f "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../../..")
tree=$project/build/windows
stage=$tree/stage/CursorRemote
dist=$project/build/dist
