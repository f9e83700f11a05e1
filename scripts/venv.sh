# Sourced by the other scripts, which set $root. `need EXTRA` makes sure that .venv holds the
# project and one of its extras ("" for none). A stamp file keeps later runs free of cost.
venv=$root/.venv
python=$venv/bin/python

need() {
    stamp=$venv/.installed-$1
    [ -x "$python" ] && [ "$stamp" -nt "$root/pyproject.toml" ] && return
    echo "satgram: setting up $venv (first use only)" >&2
    [ -x "$venv/bin/pip" ] || create_venv >&2 </dev/null
    "$python" -m pip install --quiet --disable-pip-version-check \
        --editable "$root${1:+[$1]}" >&2 </dev/null
    # Start-up stays quick even where Python may not write bytecode as it runs.
    "$python" -m compileall -q "$root/satgram" >&2
    touch "$stamp" "$venv/.installed-"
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
