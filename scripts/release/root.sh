# A clean Debian in a temporary folder, for the scripts beside this one. They test the last commit.
# Run them as root. SUITE and MIRROR choose another release or archive.
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

work=$(mktemp -d -p /var/tmp)
trap 'rm -rf --one-file-system "$work"' EXIT
install_packages debootstrap git
debootstrap --variant=minbase --include=sudo "${SUITE:-bookworm}" "$work/clean" ${MIRROR:-} \
  >/dev/null
chroot "$work/clean" useradd --create-home user
echo 'user ALL=(ALL) NOPASSWD: ALL' >"$work/clean/etc/sudoers.d/user"
# The root finds and trusts servers as this machine does.
cp /etc/hosts "$work/clean/etc/"
cp "${PIP_CERT:-/etc/ssl/certs/ca-certificates.crt}" "$work/clean/etc/host-certificates.crt"

# new_root NAME: a copy of the clean system, with the project in ~/bakis.
new_root() {
  cp -a "$work/clean" "$work/$1"
  git archive --prefix=bakis/ HEAD | chroot --userspec=user:user "$work/$1" tar -x -C /home/user
}

# in_root NAME SCRIPT: runs it in that system, as a user with sudo, in a fresh environment.
in_root() {
  unshare --mount bash -c 'mount --bind "$0" "$0" && mount -t proc proc "$0/proc" &&
    mount -t tmpfs tmpfs "$0/dev/shm" && exec chroot --userspec=user:user "$0" "$@"' "$work/$1" \
    env -i -C /home/user HOME=/home/user PATH=/usr/local/bin:/usr/bin:/bin \
    PIP_CERT=/etc/host-certificates.crt bash -euo pipefail -c "$2"
}
