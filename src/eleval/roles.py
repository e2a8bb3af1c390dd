"""What a file can be read as, and written as. The command line loads this at start."""

from typing import Literal

Role = Literal["gold", "run"]
TargetFormat = Literal["jsonl", "elevant", "nif", "neleval", "table"]
