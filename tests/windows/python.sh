#!/usr/bin/env bash
# Runs Python for Windows, under Wine and in the Chinese code page, in the current checkout:
#
#     tests/windows/python.sh -m pytest tests/citu
#
# It needs root on Debian, micromamba, and the checkout's .venv. The first run installs about 3 GB into
# the folder that CITU_WINDOWS names. Delete that folder to start afresh.
set -euo pipefail
machine=${CITU_WINDOWS:-${TMPDIR:-/tmp}/citu-windows}
packages=$machine/venv/Lib/site-packages

# NumPy calls functions that only Microsoft's ucrtbase has. Wine's own C++ and OpenMP libraries would hide
# that a new Windows lacks them. Its debugger and its installers would wait for a click.
libraries='ucrtbase=n,b;msvcp140,vcomp140=n;winedbg.exe,mscoree,mshtml=d'

# Runs a command in the machine. It has its own mounts and processes, so nothing outlives the command.
inside() {
  unshare --mount --pid --fork --kill-child --mount-proc="$machine/proc" sh -ec '
    mount --rbind /dev "$0/dev"
    mount --rbind /sys "$0/sys"
    mount --bind . "$0/checkout"
    chroot "$0" env --ignore-environment --chdir=/checkout "$@"' "$machine" \
    HOME=/root PATH=/usr/bin LANG=zh_CN.UTF-8 XDG_RUNTIME_DIR=/run ${CI:+CI=true} \
    WINEDEBUG=-all WINEDLLOVERRIDES="$libraries" "$@"
}

# Wine comes from Debian 13, since today's wheels do not load in that of Debian 12.
install_wine() {
  command -v debootstrap || { apt-get update -qq && apt-get install -y -qq debootstrap; }
  rm -rf --one-file-system "$machine"
  debootstrap --variant=minbase --include=fonts-wqy-microhei,locales,wine,wine64 trixie "$machine" >/dev/null
  mkdir "$machine/checkout"
  echo "127.0.0.1 localhost" >"$machine/etc/hosts"
  inside localedef --inputfile=zh_CN --charmap=UTF-8 zh_CN.UTF-8
  inside sh -c 'wine wineboot --init && wineserver --wait'
  # Windows shares its system drive as \\localhost\C$, which gives the tests a network path.
  mkdir -p "$machine/root/.wine/dosdevices/unc/localhost"
  ln -s /root/.wine/drive_c "$machine/root/.wine/dosdevices/unc/localhost/C\$"
}

install_python() {
  micromamba create --yes --quiet --channel conda-forge --platform win-64 --prefix "$machine/python" python=3.12
  find "$machine/python" \( -iname 'msvcp140*.dll' -o -iname vcomp140.dll \) -delete # other Pythons lack them
}

install_packages() {
  : >"$machine/installed" # Wine and Python are, and no packages yet
  rm -rf "$machine/venv"
  inside wine /python/python.exe -m venv --without-pip /venv
  .venv/bin/uv pip install --quiet --python-platform windows --python-version 3.12 --target "$packages" \
    --requirement requirements-dev.txt --editable .
  mv "$packages"/*.dll "$machine/venv" # where an installer on Windows puts a wheel's data files
  rm "$packages"/*citu.pth # which names the checkout as Linux sees it
  echo 'Z:\checkout' >"$packages/citu.pth"
  cp requirements-dev.txt "$machine/installed"
}

exec 9>"$machine.lock"
flock 9
if [ ! -e "$machine/installed" ]; then
  install_wine >&2
  install_python >&2
fi
cmp --silent requirements-dev.txt "$machine/installed" || install_packages >&2
inside wine /venv/Scripts/python.exe "$@"
