"""Install Nextflow from its makers' Maven artifacts, behind a `nextflow` command."""

import shlex
from pathlib import Path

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
exec java {options} $NXF_OPTS nextflow.cli.Launcher "$@"
"""


def install_nextflow(prefix: Path) -> None:
    """Put the jars under PREFIX/share and the command in PREFIX/bin."""
    import jgo
    from jgo.maven import PythonResolver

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
        "-Dfile.encoding=UTF-8",
        "-Djava.awt.headless=true",
        *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in OPENED_PACKAGES),
        "-cp",
        ":".join(sorted(map(str, jars))),
    ]
    command = prefix / "bin" / "nextflow"
    command.write_text(LAUNCHER.format(options=shlex.join(options)))
    command.chmod(0o755)
