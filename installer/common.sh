# What the scripts that build and test share: the Debian packages and the build. Source it.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")

mapfile -t runtime_packages < <(grep '^[^#]' "$root/installer/linux/runtime-packages.txt")
build_packages=(
    "${runtime_packages[@]}" g++ cmake ninja-build nodejs npm
    qt6-base-dev qt6-websockets-dev qt6-httpserver-dev qcoro-qt6-dev
    qt6-declarative-dev qt6-speech-dev qt6-svg-dev qtkeychain-qt6-dev fonts-dejavu-core
    libgumbo-dev libmd4c-dev libmd4c-html0-dev libqrcodegencpp-dev libyaml-cpp-dev libssl-dev
    libgit2-dev zlib1g-dev libxcb-screensaver0-dev libxcb-xtest0-dev
)
demo_packages=("${build_packages[@]}" sqlite3)
test_packages=(
    "${demo_packages[@]}" chromium zbar-tools faketime git python3 ripgrep openssl libnss3-tools
    xvfb openbox trayer xdotool wmctrl x11-utils xclip imagemagick
    dbus dbus-x11 at-spi2-core libglib2.0-bin gnome-keyring python3-dbusmock desktop-file-utils espeak-ng
    speech-dispatcher dpkg-dev file lintian tesseract-ocr tesseract-ocr-eng i3lock
)
# shellcheck disable=SC2034 # .ci/run reads it.
ci_packages=(
    "${test_packages[@]}" chromium-headless-shell systemd nginx
    clang-format-14 clang-22 clang-tidy-22 g++-mingw-w64-x86-64-posix shellcheck
)

fail() {
    echo "$*" >&2
    exit 1
}

has_command() {
    command -v "$1" >/dev/null
}

has_recent_node() {
    has_command node && printf '%s\n' v18.18.0 "$(node --version)" | sort --version-sort --check=quiet
}

# Node and Chromium often come from elsewhere than Debian, so for those the command counts.
has_package() {
    case $1 in
    nodejs) has_recent_node ;;
    npm) has_command npm ;;
    chromium) has_command "${CHROMIUM:-chromium}" ;;
    *) dpkg-query --show --showformat '${db:Status-Status}\n' "$1" 2>/dev/null | grep -x installed >/dev/null ;;
    esac
}

apt_get() {
    local command=(env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=120 --quiet "$@")
    if ((EUID == 0)); then "${command[@]}"; else sudo "${command[@]}"; fi
}

apt_install() {
    apt_get install --yes --no-install-recommends --no-remove "$@" ||
        fail "Could not install $*; fix what is reported above, then run this again."
}

# install_missing PACKAGE...: names those that are missing, then installs them.
install_missing() {
    local package missing=() all_but_npm=()
    for package; do
        has_package "$package" && continue
        missing+=("$package")
        [[ $package == npm ]] || all_but_npm+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "These Debian packages are missing: ${missing[*]}"
    has_command apt-get ||
        fail "This system has no apt-get; install their equivalents and build with CMake (see docs/development.md)."
    ((EUID == 0)) || has_command sudo ||
        fail "There is no sudo; as root, run \"apt-get update && apt-get install ${missing[*]}\", then run this again."

    echo "Installing them with apt-get."
    # One unreachable source fails the update, though the others may have all that is needed.
    apt_get update || echo "The package lists were not all updated; trying with those at hand." >&2
    ((${#all_but_npm[@]} == 0)) || apt_install "${all_but_npm[@]}"
    [[ " $* " == *" npm "* ]] || return 0
    # NodeSource's nodejs includes npm, and conflicts with Debian's package of it.
    has_command npm || apt_install npm

    hash -r
    has_recent_node ||
        fail "$(command -v node) is older than Node 18.18; put a newer one first on PATH, then run this again."
}

# build PRESET [cmake --build options...]
build() {
    (cd "$root" && cmake --preset "$1" && cmake --build --preset "$@")
}
