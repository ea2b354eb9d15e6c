"""`twinflow cluster`: a real one-node Slurm on loopback, for as long as one command runs."""

import getpass
import os
import secrets
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil

from twinflow.errors import UserError
from twinflow.setup.install import apt_install

APT_PACKAGES = ["slurmd", "slurmctld", "slurm-client", "munge"]
CLIENTS = ["sacct", "sacctmgr", "sbatch", "scancel", "scontrol", "sinfo", "squeue", "srun"]
CONFIG = """\
ClusterName=practice
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
# Look at each job every second, and kill one that uses more memory than it asked for.
JobAcctGatherType=jobacct_gather/linux
JobAcctGatherFrequency=task=1
JobAcctGatherParams=OverMemoryKill
SlurmdParameters=config_overrides
NodeName={host} NodeAddr=127.0.0.1 CPUs={cpus} RealMemory={memory_mb}
PartitionName=practice Nodes=ALL Default=YES State=UP
"""


def run_on_practice_cluster(command: list[str]) -> int:
    for ending in (signal.SIGHUP, signal.SIGTERM):  # a closed terminal must stop the cluster too
        signal.signal(ending, signal.default_int_handler)
    with practice_cluster() as env:
        if not command:
            print("The practice cluster is up: try `sinfo`. Leave this shell to stop it.")
        return subprocess.run(command or [os.environ.get("SHELL", "bash")], env=env).returncode


def install_slurm() -> str:
    """Unless it is there already. Returns a PATH that has its daemons."""
    path = os.environ["PATH"] + ":/usr/sbin"
    if not all(shutil.which(name, path=path) for name in ["slurmd", "slurmctld", "munged"]):
        apt_install(APT_PACKAGES)
    return path


@contextmanager
def practice_cluster() -> Iterator[dict[str, str]]:
    """Yield the environment in which `sbatch` and the others reach the cluster."""
    env = os.environ | {"PATH": install_slurm()}
    with ExitStack() as cleanup:
        # Only we can open this folder, and so only we can reach munge and submit jobs.
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="slurm-")))
        log = cleanup.enter_context(open(folder / "daemons.log", "w"))
        env["PATH"] = f"{write_config(folder)}:{env['PATH']}"
        env["SLURM_CONF"] = str(folder / "slurm.conf")

        def start(*command: str) -> None:
            # A session of its own, so that Ctrl-C stops the user's command and not the cluster.
            daemon = subprocess.Popen(
                command, env=env, stdout=log, stderr=log, start_new_session=True
            )
            cleanup.callback(daemon.wait)
            cleanup.callback(daemon.terminate)

        def ask(*command: str) -> str:
            return subprocess.run(command, env=env, capture_output=True, text=True).stdout

        files = [f"--{kind}-file={folder}/munge.{kind}" for kind in ("key", "pid", "seed")]
        start("munged", "--foreground", "--force", f"--socket={folder}/munge.socket", *files)
        wait_until((folder / "munge.socket").exists, folder)
        start("slurmctld", "-D")
        start("slurmd", "-D")
        wait_until(lambda: ask("sinfo", "--noheader", "--format=%t").strip() == "idle", folder)
        cleanup.callback(wait_until, lambda: not ask("squeue", "--noheader"), folder)
        cleanup.callback(ask, "scancel", "--partition=practice")
        yield env


def write_config(folder: Path) -> Path:
    """Returns a folder of Slurm's commands that always find this cluster."""
    with (
        socket.create_server(("127.0.0.1", 0)) as one,
        socket.create_server(("127.0.0.1", 0)) as two,
    ):
        free_ports = [one.getsockname()[1], two.getsockname()[1]]
    (folder / "slurm.conf").write_text(
        CONFIG.format(
            folder=folder,
            host=socket.gethostname().split(".")[0],
            ports=free_ports,
            user=getpass.getuser(),
            cpus=os.cpu_count(),
            memory_mb=psutil.virtual_memory().total // 2**20,
        )
    )
    (folder / "munge.key").touch(mode=0o600)
    (folder / "munge.key").write_bytes(secrets.token_bytes(128))

    # Snakemake's Slurm plugin unsets SLURM_CONF, and srun would then ask DNS for a cluster.
    for name in ["state", "spool", "bin"]:
        (folder / name).mkdir()
    commands = {name: shlex.quote(shutil.which(name) or f"/usr/bin/{name}") for name in CLIENTS}
    # Snakemake writes its Python's path into each job without quotes. Our Snakefile allows for a
    # space in it, but a learner's does not, so give it a path with none.
    (folder / "env").symlink_to(sys.prefix)
    commands["snakemake"] = f"{folder}/env/bin/python3 -m snakemake"
    for name, command in commands.items():
        wrapper = folder / "bin" / name
        wrapper.write_text(f'#!/bin/sh\nSLURM_CONF={folder}/slurm.conf exec {command} "$@"\n')
        wrapper.chmod(0o755)
    return folder / "bin"


def wait_until(ready: Callable[[], bool], folder: Path) -> None:
    deadline = time.monotonic() + 60
    while not ready():
        if time.monotonic() > deadline:
            raise UserError(
                f"Slurm did not answer:\n{(folder / 'daemons.log').read_text()[-2000:]}"
            )
        time.sleep(0.2)
