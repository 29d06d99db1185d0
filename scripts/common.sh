# shellcheck shell=sh disable=SC2034
# Sourced by the other scripts: the packages that they need, and building. All output is on stderr.

root=$(cd "$(dirname "$0")/.." && pwd)

build_packages='gcc libc6-dev meson ninja-build pkg-config gettext libglib2.0-dev libjson-glib-dev
  libserialport-dev avrdude bubblewrap libsoup-3.0-dev libsecret-1-dev glib-networking
  libyaml-dev libsqlite3-dev libarchive-dev libcairo2-dev libpango1.0-dev fonts-cantarell libelf-dev libdw-dev
  gcc-avr binutils-avr avr-libc arduino-core-avr'
# For 32-bit boards: 150 MB to download and 1.2 GB on disk. g++ is for its library's headers.
rv32_packages='gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf g++'
window_packages='libgtk-4-dev libadwaita-1-dev libgtksourceview-5-dev libxml2-utils
  adwaita-icon-theme librsvg2-common libepoxy-dev libgl1-mesa-dri fonts-dejavu-core libglib2.0-bin
  dconf-gsettings-backend appstream'
test_packages='mold bash-completion groff-base locales
  libsimavr-dev strace ngspice xvfb xauth xdotool desktop-file-utils mosquitto
  mosquitto-clients dbus-daemon openssl parallel poppler-utils sigrok-cli gdb-avr gdb-multiarch'
# From version 22, which Debian 12's security updates have, clang-tidy passes over system headers.
lint_packages='clang-format clang-22 clang-tidy-22 shellcheck'

# need PACKAGES: installs those that are missing.
need() {
  # shellcheck disable=SC2048,SC2086
  set -- $*
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    [ -d "$root/_build" ] || echo "Install your system's equivalents of these Debian packages: $*" >&2
    return 0
  fi

  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  missing=
  for package; do
    echo "$installed" | grep -qxF "installed $package" || missing="$missing $package"
  done
  [ -n "$missing" ] || return 0

  echo "Installing:$missing" >&2
  sudo=
  [ "$(id -u)" = 0 ] || sudo=sudo
  # A stale list for one source should not stop the install from the others.
  $sudo apt-get -q update >&2 || true
  # shellcheck disable=SC2086
  $sudo env DEBIAN_FRONTEND=noninteractive \
    apt-get -qy install --no-install-recommends $missing </dev/null >&2 || {
    echo "Could not install the packages. As root, run: apt-get install$missing" >&2
    exit 3
  }
}

# build NAME [MESON OPTIONS]: brings _build/NAME up to date, silently if it already is.
# If $only names a target, nothing else is built.
build() (
  folder=$root/_build/$1
  shift
  mkdir -p "$root/_build"
  exec 9>"$folder.lock" >&2
  flock 9
  if [ "$(cat "$folder/.configured" 2>/dev/null)" != "$root $*" ]; then
    echo "Building Breadbench in $folder"
    rm -rf "$folder"
    meson setup "$folder" "$root" "$@" >"$folder.log" 2>&1 || { cat "$folder.log"; exit 3; }
    echo "$root $*" >"$folder/.configured"
  fi
  ninja -C "$folder" ${only:+"$only"} >"$folder.log" 2>&1 || { cat "$folder.log"; exit 3; }
)
