# shellcheck shell=bash
# Shared by the scripts beside it: moves to the project's root and installs Debian packages.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit 1

jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

fail() {
  echo "$0: $*" >&2
  exit 1
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

is_installed() {
  [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

# apt_get COMMAND ARGUMENT... asks no questions.
apt_get() {
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -y -qq "$@"
}

# install_packages NAME... installs those that are missing.
install_packages() {
  local package missing=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}"
  apt_get update
  apt_get install --no-install-recommends "${missing[@]}"
}

install_build_packages() {
  local packages
  mapfile -t packages < <(grep -E '^[a-z]' tools/packages.txt)
  # Debian's npm would displace a Node that came from elsewhere.
  command -v npm >/dev/null || packages+=(nodejs npm)
  install_packages "${packages[@]}"
}

# configure PRESET installs what the build needs and configures it.
configure() {
  install_build_packages
  cmake --preset "$1" --log-level=WARNING
}

# build PRESET [TARGET...]
build() {
  cmake --build "build/$1" --parallel "$jobs" --target "${2:-all}" "${@:3}"
}

# expect_checks NAME... fails unless the script has a function check_NAME for each.
expect_checks() {
  local name
  for name in "$@"; do
    declare -F "check_$name" >/dev/null ||
      fail "no check \"$name\"; there are: $(compgen -A function check_ | cut -c 7- | xargs)"
  done
}

# Writes a tar archive of the files that git tracks, as they are now.
pack_sources() {
  git ls-files -z | tar --create --null --files-from -
}
