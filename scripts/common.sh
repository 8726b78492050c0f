# What the scripts in this folder share. Sourcing it changes to the top of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Someone saying "two nine three four zero", from the package pocketsphinx-testdata.
demo_recording=/usr/share/pocketsphinx/test/data/tidigits/dhd.2934z.raw

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# The names in the given lists of scripts/packages/.
packages() {
  (cd scripts/packages && sed '/^#/d' "$@")
}

# Installs those of the given Debian packages that are missing.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This system has no apt. Install its equivalents of:" "$@" >&2
    return
  fi
  local package missing=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  # One unreachable source fails the update, though the others may hold all that is needed.
  as_root apt-get update -qq || true
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
    -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0 "${missing[@]}" >/dev/null
}

# Makes build/venv, which holds the Python packages that the tests and the linters use.
install_python_packages() {
  cmp -s tests/requirements.txt build/venv/requirements.txt && return
  echo "Installing Python packages in build/venv" >&2
  python3 -m venv build/venv
  build/venv/bin/pip install -q --disable-pip-version-check --no-compile -r tests/requirements.txt
  cp tests/requirements.txt build/venv/
}

# configure FOLDER [CMAKE_OPTION...]: a unity build, in which a target is one translation unit.
configure() {
  CMAKE_GENERATOR=Ninja cmake -B "$1" --log-level=WARNING -DCMAKE_UNITY_BUILD=ON \
    -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 "${@:2}"
}

# A job for each core, as long as each can have a gigabyte.
if [[ -z ${CMAKE_BUILD_PARALLEL_LEVEL:-} ]]; then
  CMAKE_BUILD_PARALLEL_LEVEL=$(awk -v cores="$(nproc)" \
    '/MemTotal/ { n = int($2 / 1e6); print (n < 1 ? 1 : n < cores ? n : cores) }' /proc/meminfo)
fi
export CMAKE_BUILD_PARALLEL_LEVEL
export CTEST_PARALLEL_LEVEL=$CMAKE_BUILD_PARALLEL_LEVEL CTEST_OUTPUT_ON_FAILURE=1
