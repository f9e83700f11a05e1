"""This module runs a solver program on a DIMACS file, and trusts it as little as it can.

The program is started afresh for each question, with no shell. Its model is tested against every
clause. Only a clean exit after a plain "unsatisfiable" counts as no.
"""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from itertools import chain, islice
from pathlib import Path
from typing import IO

from satgram.model.deadline import Deadline
from satgram.model.errors import OutOfTimeError, SatgramError, SolverError
from satgram.model.text import printable
from satgram.sat.settings import FORMULA_FILE, RESULT_FILE, Stats
from satgram.sat.solvers import cleanup
from satgram.sat.solvers.output import Output, read_output
from satgram.sat.variables import Clause, clause_line

POLL_SECONDS = 0.05
MOST_OUTPUT_BYTES = 256 * 2**20
_CLAUSES_A_PIECE = 10_000  # So many are written between two checks of the deadline.
# By convention, a solver exits with 10 for "satisfiable", with 20 for "unsatisfiable", or with 0.
_EXIT_CODES = {True: (0, 10), False: (0, 20), None: (0,)}


class CommandEngine:
    """A CommandEngine is a solver program, with the methods of an `Engine`.

    It knows no budgets and no phases, and its core is always all of the assumptions.
    """

    def __init__(self, words: Sequence[str], deadline: Deadline) -> None:
        self._words, self._deadline = list(words), deadline
        self._clauses: list[Clause] = []
        self.add_clause: Callable[[Clause], object] = self._clauses.append
        self._text: list[str] = []  # The clauses are turned into text once, in pieces.
        self._written = self._variables = 0
        self._workspace: _Workspace | None = None

    def prefer(self, literals: list[int]) -> None:
        """Do nothing, because DIMACS has no way to state phases."""

    def search(self, assumptions: list[int], conflicts: int) -> tuple[bool, list[int]]:
        self._workspace = workspace = self._workspace or _Workspace()
        units = [(literal,) for literal in assumptions]
        self._write_formula(workspace.formula, units)
        is_satisfiable, literals = self._ask(workspace)
        if is_satisfiable and not literals and RESULT_FILE not in "".join(self._words):
            self._words.append(RESULT_FILE)  # MiniSat gives its model only to a second file.
            is_satisfiable, literals = self._ask(workspace)
            if not is_satisfiable:
                raise self._blamed("says satisfiable but gives no model")
        if is_satisfiable is None:
            raise OutOfTimeError("the solver stopped without an answer")
        if not is_satisfiable:
            return False, assumptions
        return True, self._checked_model(literals, units)

    def cost(self) -> Stats:
        return Stats(variables=self._variables)

    def close(self, *, was_interrupted: bool) -> None:
        if self._workspace:
            self._workspace.close()

    def _write_formula(self, file: Path, units: Sequence[Clause]) -> None:
        while piece := self._clauses[self._written : self._written + _CLAUSES_A_PIECE]:
            self._deadline.check()
            self._text.append("".join(map(clause_line, piece)))
            self._variables = max(self._variables, *map(abs, chain.from_iterable(piece)))
            self._written += len(piece)
        self._variables = max([self._variables, *(abs(literal) for [literal] in units)])
        header = f"p cnf {self._variables} {self._written + len(units)}\n"
        try:
            with open(file, "w", newline="\n") as text:
                text.writelines([header, *self._text, *map(clause_line, units)])
        except OSError as error:
            raise SatgramError(f"cannot write: {error.strerror}", source=str(file)) from None

    def _ask(self, workspace: "_Workspace") -> Output:
        """Run the program on the formula, and return its answer, or raise if it has none."""
        formula, result = str(workspace.formula), str(workspace.result)
        words = [w.replace(RESULT_FILE, result).replace(FORMULA_FILE, formula) for w in self._words]
        try:
            code = workspace.run(words, self._deadline)
        except OSError as error:
            raise self._blamed(f"cannot be run: {error.strerror}") from None
        if code is None:
            raise self._blamed(f"printed more than {MOST_OUTPUT_BYTES // 2**20} MiB")
        if code not in (0, 10, 20):
            ending = f"was ended by signal {-code}" if code < 0 else f"failed with status {code}"
            raise self._blamed(ending + workspace.last_complaint())
        try:
            with ExitStack() as files:
                opened = (open(f, errors="replace") for f in workspace.answers())  # noqa: SIM115
                output = read_output(chain.from_iterable(map(files.enter_context, opened)))
        except SatgramError as error:
            raise self._blamed(f"gave no answer: {error}{workspace.last_complaint()}") from None
        if code not in _EXIT_CODES[output.is_satisfiable]:
            raise self._blamed(f"exited with status {code}, which contradicts what it printed")
        return output

    def _checked_model(self, literals: list[int], units: Sequence[Clause]) -> list[int]:
        """Return a model with every variable in turn, after testing it against every clause.

        The blocking clauses are among them, so a solution that is given twice is caught too.
        """
        if not literals:
            raise self._blamed("says satisfiable but gives no model")
        given = set(literals)
        model = [v if v in given else -v for v in range(1, self._variables + 1)]
        true_literals = set(model)
        broken = filter(true_literals.isdisjoint, chain(self._clauses, units))
        if (clause := next(broken, None)) is not None:
            shown = " ".join(map(str, islice(clause, 8))) + " ..." * (len(clause) > 8)
            raise self._blamed(f"gave a false model, which breaks the clause {shown}")
        return model

    def _blamed(self, cause: str) -> SolverError:
        return SolverError.of(self._words, printable(cause))


class _Workspace:
    """A _Workspace is a folder for one solver's files, and the process that cleans up after it."""

    def __init__(self) -> None:
        self._folder = folder = Path(tempfile.mkdtemp(prefix="satgram-"))
        self.formula, self.result = folder / "formula.cnf", folder / "result.txt"
        self._output, self._errors = folder / "output.txt", folder / "errors.txt"
        self._cleaner = subprocess.Popen(
            [sys.executable, "-P", cleanup.__file__, str(folder)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,
        )

    def run(self, words: list[str], deadline: Deadline) -> int | None:
        """Run a program and return its exit code, or None if it printed too much."""
        for file in self.result, self._output, self._errors:
            file.unlink(missing_ok=True)
        # Appending keeps the output whole if the program also opens it as /dev/stdout.
        with open(self._output, "ab") as output, open(self._errors, "ab") as errors:
            program = subprocess.Popen(
                words,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=errors,
                start_new_session=True,
            )
        try:
            self._tell_cleaner(f"{program.pid}\n")
            while self._output.stat().st_size + self._errors.stat().st_size <= MOST_OUTPUT_BYTES:
                deadline.check()
                with suppress(subprocess.TimeoutExpired):
                    return program.wait(POLL_SECONDS)
            return None
        finally:
            cleanup.end_with_children(program.pid)
            program.kill()
            program.wait()
            self._tell_cleaner("\n")

    def answers(self) -> list[Path]:
        """Return the files that may hold the program's answer."""
        return [file for file in (self._output, self.result) if file.is_file()]

    def last_complaint(self) -> str:
        """Return the last line of the program's standard error, ready to end a message."""
        lines = self._errors.read_bytes()[-1000:].decode(errors="replace").strip().splitlines()
        return f" ({lines[-1][:200]})" if lines else ""

    def close(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
        with self._cleaner:
            self._cleaner.kill()

    def _tell_cleaner(self, line: str) -> None:
        pipe: IO[bytes] | None = self._cleaner.stdin
        assert pipe
        with suppress(OSError):  # If the cleaner has died, `close` still cleans up.
            pipe.write(line.encode())
