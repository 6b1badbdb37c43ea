#!/usr/bin/env bash
# Runs the tests with a Windows Python under Wine, as a student with Anaconda would start them.
#
#   bash tests/wine/run.sh [--folder DIR] [--chinese] [PYTEST ARGUMENTS]
#   bash tests/wine/run.sh [--folder DIR] [--chinese] --python ARGUMENTS
#   bash tests/wine/run.sh [--folder DIR] [--chinese] --standalone
#
# The last builds the standalone folder for Windows in DIR/dist, and checks it where no Python is.
#
# It needs x86-64 Linux, micromamba, and Debian's wine, wine64, xvfb, xauth, rsync, unzip, locales,
# fontconfig, fonts-dejavu-core and fonts-wqy-microhei. All that it makes stays in DIR (build/wine),
# and is used again.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
folder=$root/build/wine
locale=en_US
command=test
while (($#)); do
    case $1 in
        --folder) folder=$(realpath -m "$2"); shift 2 ;;
        --chinese) locale=zh_CN; shift ;;
        --python) command=python; shift; break ;;
        --standalone) command=standalone; shift ;;
        *) break ;;
    esac
done

for tool in wine xvfb-run rsync unzip localedef fc-match micromamba; do
    command -v $tool >/dev/null || { echo "$tool is missing: see the top of $0." >&2; exit 2; }
done

# Python 3.11, since later ones call functions that Wine 8 lacks. With ICU, as in Anaconda.
conda=$folder/conda
if [[ ! -e $conda/ready ]]; then
    rm -rf "$conda"
    CONDA_OVERRIDE_WIN=10 micromamba create -qy -p "$conda" --platform win-64 -c conda-forge \
        python=3.11 icu
    rm -rf "$conda/lib"  # To Windows it is the same name as Lib, which it would hide.
    touch "$conda/ready"
fi
cp "$root/tests/wine/sitecustomize.py" "$conda/Lib"

# Wine takes the language and the code page from the locale.
mkdir -p "$folder/locales"
[[ -d $folder/locales/$locale.UTF-8 ]] || localedef -i $locale -f UTF-8 "$folder/locales/$locale.UTF-8"
# Afterwards it ends all that runs in this prefix, so use one folder for one run at a time.
in_wine() {
    # A Windows Python can use pipes for its standard streams, but not Linux's files or terminals.
    : | LOCPATH=$folder/locales LC_ALL=$locale.UTF-8 xvfb-run -a -s "-screen 0 1600x1000x24" \
        bash -c 'wine "$@"; status=$?; wineserver -k; wineserver -w; exit $status' - "$@" 2>&1 |
        cat
}

unset "${!PYTHON@}" GRIDSTUDIO_CACHE GRIDSTUDIO_DATA
export WINEPREFIX=$folder/prefix WINEDEBUG=-all WINEPATH="Z:$conda;Z:$conda/Library/bin"
# Microsoft's C library, which comes with conda's Python, rather than Wine's.
export WINEDLLOVERRIDES='ucrtbase=n,b;winedbg.exe=d;winemenubuilder.exe=d;mscoree,mshtml=d'
[[ -z ${PIP_CERT:-} ]] || export PIP_CERT=Z:$PIP_CERT
prepare_prefix() {
    [[ ! -e $WINEPREFIX/ready ]] || return 0
    in_wine wineboot -i
    in_wine winecfg -v win10
    for font in "DejaVu Sans" "DejaVu Sans:bold" "DejaVu Sans Mono" :lang=zh-cn; do
        file=$(fc-match -f '%{file}' "$font")
        cp "$file" "$WINEPREFIX/drive_c/windows/Fonts"
        # Qt sees only the fonts that are registered.
        in_wine reg add 'HKLM\Software\Microsoft\Windows NT\CurrentVersion\Fonts' \
            /v "${file##*/}" /d "${file##*/}" /f >/dev/null
    done
    touch "$WINEPREFIX/ready"
}
prepare_prefix

# A copy, so that the checkout keeps its own .venv. Its path has Chinese and a space.
copy="$WINEPREFIX/drive_c/强化学习/grid studio"
mkdir -p "$copy"
rsync -a --delete --filter="-p __pycache__/" --exclude=/.git --exclude-from="$root/.gitignore" \
    "$root/" "$copy/"
cd "$copy"
if [[ $command == test ]]; then
    # In a worker, since on Windows a test that times out ends its whole process.
    in_wine "$conda/python.exe" start.py --test -n 1 --max-worker-restart 20 "$@"
elif [[ $command == standalone ]]; then
    rm -rf "$folder/dist"
    # The licences of conda's libraries are found by these paths, which Linux wrote.
    sed -i 's|\("extracted_package_dir": *"\)/|\1Z:/|' "$conda"/conda-meta/*.json
    in_wine "$conda/python.exe" -m standalone.build --out "Z:$folder/dist" --work "Z:$folder/work"
    # A new Windows, which sees nothing of this computer but has Microsoft's C library.
    unset WINEPATH
    export WINEPREFIX=$folder/bare-prefix
    rm -rf "$WINEPREFIX"
    prepare_prefix
    rm "$WINEPREFIX/dosdevices/z:"
    cp "$conda/ucrtbase.dll" "$WINEPREFIX/drive_c/windows/system32"
    unzip -q "$folder"/dist/*.zip -d "$WINEPREFIX/drive_c/我的 程序"
    cd "$WINEPREFIX/drive_c/我的 程序"/*
    cp "$root/tests/wine/sitecustomize.py" _internal
    in_wine gridstudio.exe --script _internal/check_folder.py 'C:\检查'
else
    in_wine "$conda/python.exe" start.py --version >&2
    in_wine .venv/Scripts/python.exe "$@"
fi
