"""The commands and mounts that each engine would use. No container is started: a stand-in for
docker or singularity notes its arguments, then runs the command on this machine."""

import re
from pathlib import Path

import pytest

from engines import ENGINES, RULES, run, stand_in
from twinflow.parity import assert_same

IMAGE = "quay.io/biocontainers/bbmap:40.02--h09cc210_0"
RUNTIME = """
    case " $* " in
        " --version ") echo "apptainer version 1.4.0"; exit ;;
        " pull "*) echo "${{@: -1}}" > "$3"; exit ;;
        " rm "* | " stop "*) exit ;;
    esac
    options=()
    until [[ "$1" = *biocontainers* || "$1" = *.simg ]]; do options+=("$1"); shift || exit; done
    image=$1; [ -f "$1" ] && image=$(cat "$1")
    printf '%s\\n' "${{options[@]}}" "$image" > "$(mktemp -p {calls})"
    shift; exec "$@"
"""


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("profile", ["docker", "singularity"])
def test_bbtools_steps_get_the_image_and_every_folder(
    tmp_path, cohort, one_sample, local_run, engine, profile
):
    calls, folder = tmp_path / "calls", tmp_path / "run"
    calls.mkdir()
    for program in ["docker", "singularity", "apptainer"]:
        env = stand_in(tmp_path / "bin", program, RUNTIME.format(calls=calls))
    result = run(engine, folder, env=env, profiles=["test", profile], **one_sample)
    assert_same(local_run.results, result.results, rules=RULES)

    commands = [call.read_text() for call in calls.iterdir()]
    assert len(commands) == 6  # five steps and the versions; the Python steps stay outside
    assert all(command.endswith(f"{IMAGE}\n") for command in commands)
    assert profile != "docker" or all("--user" in command for command in commands)

    def sees(command, path):
        mounts = re.findall(r"^(?:-v\n|-B\n|--bind\n|--volume=)(.*)", command, re.MULTILINE)
        sources = [Path(part.split(":")[0]) for mount in mounts for part in mount.split(",")]
        return any(path.is_relative_to(source) or source.is_relative_to(path) for source in sources)

    assert all(sees(command, folder) for command in commands)
    # adapter_trim, contaminant_filter, map and merge read files that lie elsewhere.
    assert sum(sees(command, cohort.resolve()) for command in commands) >= 4
