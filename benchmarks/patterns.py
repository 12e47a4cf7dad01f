"""Time `patterns generate` and `patterns check`, each as a whole process, and the emitter proofs.

python -m benchmarks.patterns
"""

import tempfile
import time

from benchmarks.process import run_product
from tetrisprinter.convert.classic.packing import packable
from tetrisprinter.convert.classic.parts import MOST_SQUARES, emitter_matrix
from tetrisprinter.convert.classic.tables import emitters_file, read_drawings
from tetrisprinter.system.files import bundled


def measure(*arguments: str) -> str:
    _, _, seconds, cpu, megabytes = run_product("patterns", *arguments).checked()
    return f"{seconds:.1f} s, {cpu:.1f} s of CPU, {megabytes:.0f} MB in the largest process"


def prove_least_heights() -> str:
    """Search every matrix that is lower than its spacing's stored emitter."""
    lower = []
    for squares in range(1, MOST_SQUARES + 1):
        for drawing in read_drawings(bundled("patterns") / emitters_file(squares)):
            lowest = emitter_matrix(drawing.spacing(squares))
            lower += [lowest._replace(rows=n) for n in range(lowest.rows, len(drawing.lines), 4)]
    start = time.process_time()
    too_low = len(lower) - len(packable(lower))
    return f"{too_low} matrices proved too low, {time.process_time() - start:.2f} s of CPU"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        print("generate:", measure("generate", "-o", folder))
        print("check:", measure("check", folder))
    print("emitter proofs:", prove_least_heights())


if __name__ == "__main__":
    main()
