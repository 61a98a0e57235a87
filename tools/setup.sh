# shellcheck shell=bash
# Shared by the scripts beside it: moves to the project's root and installs Debian packages.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit 1

# install_packages NAME... installs those that are missing.
install_packages() {
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# configure PRESET installs what the build needs and configures it.
configure() {
  local packages
  mapfile -t packages < <(grep -E '^[a-z]' tools/packages.txt)
  # Debian's npm would displace a Node that came from elsewhere.
  command -v npm >/dev/null || packages+=(nodejs npm)
  install_packages "${packages[@]}"
  cmake --preset "$1" --log-level=WARNING
}
