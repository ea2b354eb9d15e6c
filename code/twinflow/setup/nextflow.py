"""Install Nextflow from its makers' Maven artifacts, behind a `nextflow` command."""

import logging
import os
import shlex
import subprocess
import tempfile
from pathlib import Path

lazy import jgo
lazy from jgo.maven import PythonResolver

from twinflow.errors import UserError

VERSION = "24.10.0"

# Nextflow reflects on these parts of the JDK, so its own launcher opens them too.
OPENED_PACKAGES = """
    java.lang java.io java.nio java.net java.util java.util.regex java.util.concurrent.locks
    java.util.concurrent.atomic java.nio.file.spi sun.nio.ch sun.nio.fs sun.net.www.protocol.http
    sun.net.www.protocol.https sun.net.www.protocol.ftp sun.net.www.protocol.file
    jdk.internal.misc jdk.internal.vm
""".split()

LAUNCHER = """\
#!/usr/bin/env bash
# Written by `twinflow setup`.
export NXF_HOME="${{NXF_HOME:-$HOME/.nextflow}}"
export NXF_CLI="nextflow $*"
SAVED_CLASSES={saved_classes}
[ -f "$SAVED_CLASSES" ] && archive=("-XX:SharedArchiveFile=$SAVED_CLASSES")
exec java "${{archive[@]}}" {options} $NXF_OPTS nextflow.cli.Launcher "$@"
"""

FIRST_RUN = """
process hello {
    publishDir 'results', mode: 'copy'
    input: val name
    output: path 'hello.txt'
    script: "echo ${name} > hello.txt"
}
workflow { hello(channel.of('world').map { name -> name }).toList() }
"""


def install_nextflow(prefix: Path) -> None:
    """Put the jars under PREFIX/share and the command in PREFIX/bin."""
    logging.getLogger("jgo").setLevel(logging.ERROR)  # it warns if the optional `jar` is absent
    try:
        jars = jgo.build(
            f"io.nextflow:nextflow:{VERSION}",
            cache_dir=prefix / "share" / "nextflow",
            resolver=PythonResolver(),
        ).all_jars
    except (OSError, RuntimeError) as error:
        raise UserError(f"Nextflow could not be downloaded: {error}") from None
    options = [
        "-XX:TieredStopAtLevel=1",  # a quick start matters more than peak speed
        "-XX:+UseSerialGC",
        "-Xlog:disable",  # another Java passes over the saved classes, and need not say so
        "-Dfile.encoding=UTF-8",
        "-Djava.awt.headless=true",
        *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in OPENED_PACKAGES),
        "-cp",
        ":".join(sorted(map(str, jars))),
    ]
    command = prefix / "bin" / "nextflow"
    saved_classes = prefix / "share" / "nextflow" / "classes.jsa"
    command.write_text(
        LAUNCHER.format(options=shlex.join(options), saved_classes=shlex.quote(str(saved_classes)))
    )
    command.chmod(0o755)
    save_classes(command, saved_classes)


def save_classes(command: Path, saved_classes: Path) -> None:
    """Run a small workflow, and have Java save the classes it loaded: later runs start sooner."""
    saved_classes.unlink(missing_ok=True)
    with tempfile.TemporaryDirectory(dir=saved_classes.parent) as folder:
        Path(folder, "main.nf").write_text(FIRST_RUN)
        Path(folder, "nextflow.config").write_text("process { cpus = { 1 } }")
        subprocess.run(
            [command, "run", "main.nf", "-with-trace", "-with-report", "-with-timeline"],
            cwd=folder,
            env=os.environ | {"NXF_OPTS": f"-XX:ArchiveClassesAtExit=../{saved_classes.name}"},
            capture_output=True,
        )
