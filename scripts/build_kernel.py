"""The build hook that compiles satgram/kernel. If that fails, satgram installs without it.

SATGRAM_BOUNDS_CHECKS=1 builds a slower kernel that checks every index, for the tests.
"""

import os
import runpy
import shutil
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

KERNEL = Path("satgram", "kernel")

# No flag names a processor. Fused multiply-adds round differently, and would make a seed's answer
# depend on the compiler.
FLAGS = [] if sys.platform == "win32" else ["-O3", "-g0", "-ffp-contract=off", "-fno-wrapv"]


def compile_kernel(names: tuple[str, ...], scratch: Path) -> list[Path]:
    from Cython.Build import cythonize
    from setuptools import Distribution, Extension

    directives = {
        "language_level": 3,
        "boundscheck": bool(os.environ.get("SATGRAM_BOUNDS_CHECKS")),
        "wraparound": False,
        "initializedcheck": False,
        "cdivision": True,
        "auto_pickle": False,
    }
    extensions = [
        Extension(f"satgram.kernel.{name}", [str(KERNEL / f"{name}.py")], extra_compile_args=FLAGS)
        for name in names
    ]
    translated = cythonize(
        extensions, build_dir=str(scratch), compiler_directives=directives, quiet=True
    )
    command = Distribution({"ext_modules": translated}).get_command_obj("build_ext")
    command.build_lib = command.build_temp = str(scratch)
    command.parallel = len(names)
    command.ensure_finalized()
    command.run()
    return [Path(output) for output in command.get_outputs()]


class KernelHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict) -> None:
        names = runpy.run_path(str(KERNEL / "__init__.py"))["MODULES"]
        self.scratch = TemporaryDirectory()
        if version == "editable":
            # A kernel from older source must not outlive a failed build.
            for name in names:
                (KERNEL / (name + EXTENSION_SUFFIXES[0])).unlink(missing_ok=True)
        try:
            libraries = compile_kernel(names, Path(self.scratch.name))
        except Exception as error:  # each platform has its own ways to lack a compiler
            self.app.display_warning(f"satgram is built without its compiled kernel: {error}")
            return
        for library in libraries:
            if version == "editable":
                shutil.copy(library, KERNEL)
            else:
                build_data["force_include"][str(library)] = (KERNEL / library.name).as_posix()
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict, artifact_path: str) -> None:
        self.scratch.cleanup()
