# shellcheck shell=bash
# Moves the script that sources it into namespaces of its own, as node1. With NODES=2, `on_node2` runs on a second.
if [[ $$ != 1 ]]; then
  # The PID namespace ends the daemons when the command ends.
  exec unshare --net --uts --pid --fork --mount-proc --kill-child "$0" "$@"
fi
if [[ $(ip -o link show up) ]]; then
  echo "$0: this is not a new network namespace" >&2
  exit 1
fi
ip link set lo up
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
dir=$(mktemp -d -p /var/tmp)
# The daemons write until the namespace ends, so the folder could not be emptied.
mount -t tmpfs tmpfs "$dir"
trap 'umount -l "$dir" && rmdir "$dir"' EXIT
chmod 755 "$dir"

if [[ ${NODES:-1} == 1 ]]; then
  hostname localhost
  ip addr add 127.0.0.2/8 dev lo        # getaddrinfo(AI_ADDRCONFIG) wants an address other than 127.0.0.1
  export OMPI_MCA_oob_tcp_if_include=lo # Open MPI 4's mpirun otherwise skips loopback and finds no interface
  return
fi

export TWO_NODES=1
printf '127.0.0.1 localhost\n10.99.0.1 node1\n10.99.0.2 node2\n' >"$dir/hosts"
mount --bind "$dir/hosts" /etc/hosts
unshare --net --uts --ipc --mount sleep infinity &
node2=$!
until [[ $(<"/proc/$node2/comm") == sleep ]]; do sleep 0.1; done
on_node2() { nsenter --target "$node2" --net --uts --ipc --mount --wd="$PWD" "$@"; }

ip link add eth0 type veth peer name eth0 netns "$node2"
# Each node has its own devices and shared memory. Transports tell nodes apart by the kernel's boot id too.
# shellcheck disable=SC2016
boot='hostname "node$1" && ip addr add "10.99.0.$1/24" dev eth0 && ip link set eth0 up && ip link set lo up &&
  mount -t sysfs sysfs /sys && mount -t tmpfs tmpfs /dev/shm &&
  cat /proc/sys/kernel/random/uuid >/dev/shm/boot && mount --bind /dev/shm/boot /proc/sys/kernel/random/boot_id'
sh -c "$boot" - 1
on_node2 sh -c "$boot" - 2
