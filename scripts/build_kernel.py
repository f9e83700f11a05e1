"""The build hook that compiles satgram/kernel. If that fails, satgram installs without it.

SATGRAM_BOUNDS_CHECKS=1 builds a slower kernel that checks every index, for the tests.
"""

import os
import runpy
import shutil
import sys
import sysconfig
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

KERNEL = Path("satgram", "kernel")
NAMES = runpy.run_path(str(Path(__file__).parents[1] / KERNEL / "__init__.py"))

# Fused multiply-adds round differently, and would make a seed's answer depend on the compiler.
FLAGS = ["-O3", "-g0", "-ffp-contract=off", "-fno-wrapv", "-fno-trapping-math"]
AVX2_FLAGS = ["-mavx2"]
if os.environ.get("SATGRAM_BOUNDS_CHECKS"):
    FLAGS[0] = "-O1"  # That kernel serves only the tests, and so it compiles sooner.
if sys.platform == "win32":
    FLAGS, AVX2_FLAGS = [], ["/arch:AVX2"]


def translated(names: tuple[str, ...], suffix: str, flags: list[str], scratch: Path) -> list:
    """The modules as C. Each set of instructions has a folder of its own."""
    from Cython.Build import cythonize
    from setuptools import Extension

    extensions = [
        Extension(
            f"satgram.kernel.{name}{suffix}",
            [] if name == NAMES["SHARED"] else [str(KERNEL / f"{name}.py")],
            include_dirs=[str(KERNEL)],
            extra_compile_args=flags,
        )
        for name in names
    ]
    directives = {
        "language_level": 3,
        "boundscheck": bool(os.environ.get("SATGRAM_BOUNDS_CHECKS")),
        "wraparound": False,
        "initializedcheck": False,
        "cdivision": True,
        "auto_pickle": False,
        "binding": False,
    }
    return cythonize(
        extensions,
        build_dir=str(scratch / f"source{suffix}"),
        compiler_directives=directives,
        shared_utility_qualified_name=f"satgram.kernel.{NAMES['SHARED']}",
        quiet=True,
    )


def compile_kernel(scratch: Path) -> list[Path]:
    """Only the AVX2 modules name a processor, and they are imported only if it is there."""
    from setuptools import Distribution

    extensions = translated((NAMES["SHARED"], *NAMES["MODULES"]), "", FLAGS, scratch)
    if sysconfig.get_platform().endswith(("x86_64", "amd64")):
        vectorised, suffix = NAMES["VECTORISED"], NAMES["AVX2_SUFFIX"]
        extensions += translated(vectorised, suffix, FLAGS + AVX2_FLAGS, scratch)
    command = Distribution({"ext_modules": extensions}).get_command_obj("build_ext")
    command.build_lib = command.build_temp = str(scratch)
    command.parallel = True
    command.ensure_finalized()
    command.run()
    return [Path(output) for output in command.get_outputs()]


def replace_installed(libraries: list[Path]) -> None:
    """Swap the checkout's kernel for the new one, so that commands never run without one.

    A kernel from older source is removed even if the build failed and there is no new one.
    """
    for library in libraries:
        draft = KERNEL / f"{library.name}.part"
        shutil.copy(library, draft)
        draft.replace(KERNEL / library.name)
    current = {library.name for library in libraries}
    for installed in KERNEL.glob(f"*{EXTENSION_SUFFIXES[0]}"):
        if installed.name not in current:
            installed.unlink()


class KernelHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict) -> None:
        self.scratch = TemporaryDirectory()
        try:
            libraries = compile_kernel(Path(self.scratch.name))
        except Exception as error:  # each platform has its own ways to lack a compiler
            self.app.display_warning(f"satgram is built without its compiled kernel: {error}")
            libraries = []
        if version == "editable":
            replace_installed(libraries)
        else:
            for library in libraries:
                build_data["force_include"][str(library)] = (KERNEL / library.name).as_posix()
        if libraries:
            build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict, artifact_path: str) -> None:
        self.scratch.cleanup()
