#!/usr/bin/env bash
# Runs a Slurm cluster of two nodes on this machine's loopback until its standard input ends.
#   local-slurm.sh FOLDER CONTROLLER_PORT NODE_PORT NODE_PORT
# It needs root, and Debian's slurmctld, slurmd, slurm-client and munge. When it prints "ready",
# Slurm's commands find it through SLURM_CONF=FOLDER/slurm.conf.
set -euo pipefail

# The daemons listen on the address of the host's name, so they get a name of their own.
if [ "$(hostname)" != localhost ]; then
  exec unshare --uts sh -c 'hostname localhost && exec bash "$@"' sh "$0" "$@"
fi

mkdir -p "$1" && cd "$1"
mkdir -p state spool-one spool-two
(umask 077 && head -c 1024 /dev/urandom >munge.key)
export SLURM_CONF=$PWD/slurm.conf
cat >"$SLURM_CONF" <<EOF
ClusterName=tsuji
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$2
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$PWD/munge.socket
StateSaveLocation=$PWD/state
SlurmctldPidFile=$PWD/controller.pid
SlurmdSpoolDir=$PWD/spool-%n
SlurmdPidFile=$PWD/%n.pid
JobCompType=jobcomp/filetxt
JobCompLoc=$PWD/jobs.log
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=one NodeHostname=localhost NodeAddr=127.0.0.1 Port=$3 CPUs=1 RealMemory=8000
NodeName=two NodeHostname=localhost NodeAddr=127.0.0.1 Port=$4 CPUs=1 RealMemory=8000
PartitionName=all Nodes=one,two Default=YES
EOF

# Tries a command for up to 30 seconds.
await() {
  for _ in $(seq 150); do "$@" && return || sleep 0.2; done
  tail ./*.log >&2
  return 1
}
has_two_idle_nodes() { [ "$(sinfo --noheader --states=idle --responding --format=%D 2>/dev/null)" = 2 ]; }

trap 'timeout 5 scancel --partition=all || true; kill $(jobs -p); wait' EXIT
munged --foreground --force --key-file="$PWD/munge.key" --socket="$PWD/munge.socket" \
  --pid-file="$PWD/munge.pid" --seed-file="$PWD/munge.seed" >munge.log 2>&1 &
await test -S munge.socket
slurmctld -D >controller.log 2>&1 &
for node in one two; do slurmd -D -N $node >$node.log 2>&1 & done
await has_two_idle_nodes
echo ready
cat >/dev/null
