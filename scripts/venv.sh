# Sourced by the other scripts, which set $root. `need EXTRAS` makes sure that .venv holds the
# project and those extras ("" for none). A stamp file keeps later runs free of cost.
venv=$root/.venv
python=$venv/bin/python

need() {
    stamp=$venv/.installed-$1
    [ -x "$python" ] && is_newer_than_the_build_inputs "$stamp" && return
    echo "satgram: setting up $venv and compiling the kernel, which takes about a minute" >&2
    [ -x "$venv/bin/pip" ] || create_venv >&2 </dev/null
    "$python" -m pip install --quiet --disable-pip-version-check \
        --editable "$root${1:+[$1]}" >&2 </dev/null || return
    # Start-up stays quick even where Python may not write bytecode as it runs.
    "$python" -m compileall -q "$root/satgram" >&2
    for extra in "" "$1" $(echo "$1" | tr , " "); do touch "$venv/.installed-$extra"; done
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
