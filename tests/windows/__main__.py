"""Play an evening on Windows Python under Wine: `python -m tests.windows FOLDER`.

It needs Debian's `wine` and `wine64`, and micromamba. The first run fills FOLDER with conda-forge's
Python for Windows, Sixfold's dependencies and Wine's own files.
"""

import os
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path

from tests.server import ROOT

WITHOUT_WHEELS = ("rcssmin", "rjsmin")
"""Built here without their optional C, since PyPI has no build of them for Windows."""


def run(*command, **variables):
    subprocess.run(list(map(str, command)), check=True, cwd=ROOT, env=os.environ | variables)


def install_python(prefix):
    create = ("micromamba", "create", "-qy", "-c", "conda-forge", "--platform", "win-64")
    run(*create, "-p", prefix, "python=3.12")
    (prefix / "DLLs/_wmi.pyd").unlink()  # It does not work under Wine.


def install_packages(prefix, tools):
    pip = (sys.executable, "-m", "pip", "--quiet")
    if not tools.exists():
        run(*pip, "install", "--target", tools, "uv")
        source = ("--no-cache-dir", "--no-binary", ",".join(WITHOUT_WHEELS))
        run(*pip, "wheel", *source, "-w", tools / "wheels", *WITHOUT_WHEELS, CC="/bin/false")
    target = ("--python-platform", "x86_64-pc-windows-msvc", "--python-version", "3.12")
    places = ("--target", prefix / "Lib/site-packages", "--find-links", tools / "wheels")
    install = (tools / "bin/uv", "pip", "install", "--quiet", "--python", sys.executable)
    run(*install, *target, *places, "-r", "pyproject.toml")


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="Where to keep Python, outside the project.")
    folder = parser.parse_args().folder.resolve()
    if missing := [name for name in ("wine", "micromamba") if not shutil.which(name)]:
        raise SystemExit(f"Install {' and '.join(missing)} first.")
    python = folder / "python"
    os.environ.update(WINEPREFIX=str(folder / "wine"), WINEDEBUG="-all")
    if not python.exists():
        install_python(python)
    install_packages(python, folder / "tools")
    if not (folder / "wine").exists():
        run("wine", "winecfg", "-v", "win10")
    # Python cannot start under Wine unless its input and output are pipes.
    evening = ("wine", python / "python.exe", "-u", "-m", "tests.windows.evening")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(evening, cwd=ROOT, text=True, errors="replace", **pipes) as playing:
        for line in playing.stdout:
            print(line, end="", flush=True)
    raise SystemExit(playing.returncode)


main()
