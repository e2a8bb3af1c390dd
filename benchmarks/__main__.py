import argparse
import compileall
import os
import tempfile
from importlib import import_module
from pathlib import Path

import eleval
from benchmarks.inputs import DATA
from benchmarks.measure import Bench

GROUPS = sorted(path.stem for path in Path(__file__).with_name("groups").glob("[a-z]*.py"))

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("groups", nargs="*", help=f"some of: {', '.join(GROUPS)}")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--scale", type=float, default=1, help="a factor on the large inputs' size")
arguments = parser.parse_args()
if not (DATA / "mirror").is_dir():
    parser.error(f"no reference data in {DATA}; set ELEVAL_TEST_DATA")

# An installed package has its bytecode; a checkout may not.
compileall.compile_dir(Path(eleval.__file__).parent, quiet=1)

os.environ["ELEVAL_MIRROR"] = str(DATA / "mirror")
for group in arguments.groups or GROUPS:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ELEVAL_CACHE"] = str(Path(scratch, "cache"))
        print(f"\n{group}")
        bench = Bench(Path(scratch), arguments.seed, arguments.scale)
        import_module(f"benchmarks.groups.{group}").run(bench)
