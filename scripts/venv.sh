# Sourced by the other scripts, which set $root. `need EXTRAS` makes sure that .venv holds the
# project and those extras ("" for none). A stamp file keeps later runs free of cost.
venv=$root/.venv
python=$venv/bin/python

need() {
    stamp=$venv/.installed-$1
    [ -x "$python" ] && is_newer_than_the_build_inputs "$stamp" && return
    if [ -x "$python" ] && is_newer_than_the_build_inputs "$venv/.installed-" && is_installed; then
        # Asked for by name, the installed project gets its extras without being built again.
        echo "satgram: installing the packages for $1" >&2
        pip_install "satgram[$1]" || return
    else
        echo "satgram: setting up $venv and compiling the kernel, which takes about a minute" >&2
        [ -x "$venv/bin/pip" ] || create_venv >&2 </dev/null
        pip_install --editable "$root${1:+[$1]}" || return
        # Start-up stays quick even where Python may not write bytecode as it runs.
        "$python" -m compileall -q "$root/satgram" >&2
    fi
    for extra in "" "$1" $(echo "$1" | tr , " "); do touch "$venv/.installed-$extra"; done
}

pip_install() {
    "$python" -m pip install --quiet --disable-pip-version-check "$@" >&2 </dev/null
}

is_installed() {
    "$python" -m pip show --quiet satgram 2>/dev/null </dev/null
}

is_newer_than_the_build_inputs() {
    for input in "$root/pyproject.toml" "$root/scripts/build_kernel.py" \
        "$root"/satgram/kernel/*.py "$root"/satgram/kernel/*.pxd "$root"/satgram/kernel/*.h; do
        [ "$1" -nt "$input" ] || return 1
    done
}

create_venv() {
    for candidate in ${PYTHON:+"$PYTHON"} python3 python python3.14 python3.13 python3.12 python3.11; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$candidate" -m venv "$venv"
            return
        fi
    done
    echo "satgram: Python 3.11 or later is needed; set PYTHON to its path"
    exit 2
}
