"""Installed outside the checkout, from a wheel and from a git URL, as a user would."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from engines import PROJECT
from twinflow import __version__
from twinflow.setup.project import PROJECT_FILES


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The files of the working tree, committed to a repository of their own."""
    folder = tmp_path_factory.mktemp("repository")
    listed = call(
        "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=PROJECT
    )
    for name in listed.split("\0")[:-1]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(PROJECT / name, folder / name)
    call("git", "init", cwd=folder)
    call("git", "add", ".", cwd=folder)
    call("git", "-c", "user.name=test", "-c", "user.email=", "commit", "-m", "test", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, repository)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_what_init_copies(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    for wanted in PROJECT_FILES:
        assert any(name.startswith(f"twinflow/project/{wanted}") for name in names), wanted


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_light_install_grows_into_the_demo(tmp_path, wheel, repository, source):
    environment, project = tmp_path / "my env", tmp_path / "my project"
    call(sys.executable, "-m", "venv", environment)
    commands = environment / "bin"
    call(commands / "pip", "install", wheel if source == "wheel" else f"git+file://{repository}")

    installed = {
        p["name"].lower() for p in json.loads(call(commands / "pip", "list", "--format=json"))
    }
    assert not installed & {"snakemake", "multiqc", "scipy", "matplotlib"}
    nothing_on_path = {"env": {"PATH": ""}, "cwd": tmp_path}
    (tmp_path / "a").mkdir()
    (tmp_path / "a/reads.fq").write_text("@r\nACGT\n+\nIIII\n")
    shutil.copytree(tmp_path / "a", tmp_path / "b")
    assert "\t1\tfragments" in call(commands / "dropout", "count", "a/reads.fq", **nothing_on_path)
    assert "SAME" in call(commands / "twinflow", "compare", "a", "b", **nothing_on_path)
    assert __version__ in call(commands / "twinflow", "--version", **nothing_on_path)
    call(commands / "twinflow", "exercise", "1", "lesson", **nothing_on_path)
    assert (tmp_path / "lesson/main.nf").is_file()

    # Nothing of the checkout on PATH, and no books to be had: set-up must make do.
    path = [part for part in os.environ["PATH"].split(":") if not part.startswith(sys.prefix)]
    env = os.environ | {"PATH": ":".join(path), "TWINFLOW_BOOKS_MIRROR": str(tmp_path / "none")}
    call(commands / "twinflow", "init", project, env=env)
    screen = call(commands / "twinflow", "demo", cwd=project, env=env)
    for words in ["Installing into", "sampler", "3 retained, 5 dropped", "SAME"]:
        assert words in screen
    shutil.rmtree(environment)  # 2 GB
