# Shared by the other scripts: the Python environment in .venv, and programs from the system.
# Everything that it says goes to standard error, and it says what it installs.

cd "$(dirname "$0")/.."
PATH="$PWD/.venv/bin:$PATH:/usr/sbin:$PWD/.tools/bin"

say() { printf '%s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null 2>&1; }
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

# install_package DEBIAN FEDORA ARCH HOMEBREW CONDA-FORGE: a package's names; "-" where it has none.
install_package() {
    if have apt-get && [ "$1" != - ]; then
        say "Installing $1 with apt-get."
        [ -n "${apt_is_fresh-}" ] || as_root apt-get update -qq >&2 || true
        apt_is_fresh=yes
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y "$1" >/dev/null && return
    elif have dnf && [ "$2" != - ]; then
        say "Installing $2 with dnf."
        as_root dnf install -q -y "$2" >&2 && return
    elif have pacman && [ "$3" != - ]; then
        say "Installing $3 with pacman."
        as_root pacman -S --needed --noconfirm "$3" >&2 && return
    elif have brew && [ "$4" != - ]; then
        say "Installing $4 with Homebrew."
        brew install "$4" >&2 && return
    fi
    for conda in micromamba mamba conda; do
        if have $conda && [ "$5" != - ]; then
            say "Installing $5 from conda-forge into .tools."
            if [ -d .tools/conda-meta ]; then verb=install; else verb=create; fi
            $conda $verb -q -y -p "$PWD/.tools" --override-channels -c conda-forge "$5" >&2
            return
        fi
    done
    return 1
}

# need PROGRAM, then its package's names as for install_package.
need() {
    program=$1
    shift
    have "$program" || { install_package "$@" && have "$program"; } || {
        say "Could not install $program. Put it on PATH, and run this again."
        exit 1
    }
}

find_python() {
    for python in ${PYTHON-} python3 python3.14 python3.13 python3.12 python3.11 python; do
        $python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
    done
    say "Rollwright needs Python 3.11 or later. Install it, or name it in PYTHON."
    exit 1
}

# install_project [EXTRA]: does nothing if the dependencies are as they were last time.
install_project() {
    if ! .venv/bin/python -m pip --version >/dev/null 2>&1; then
        rm -rf .venv
        find_python
        # Debian and Ubuntu ship Python without the part that makes environments.
        $python -c 'import ensurepip' 2>/dev/null || install_package \
            "$($python -c 'import sys; print("python3.%d-venv" % sys.version_info[1])')" - - - -
        say "Making a Python environment in .venv."
        $python -m venv .venv
    fi
    stamp=".venv/installed${1:+-$1}"
    wanted="$PWD $(cat pyproject.toml constraints.txt | cksum)"
    if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
        say "Installing Rollwright and its ${1:+$1 }dependencies into .venv."
        .venv/bin/python -m pip install -q --disable-pip-version-check \
            -c constraints.txt -e ".${1:+[$1]}" >&2
        echo "$wanted" >"$stamp"
    fi
}
