"""Questions or answers, as users get them: plain documents."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec

from eleval.files.output import open_draft, whole_file


class PlainDocuments(Sequence[dict[str, Any]]):
    def __init__(self, records: Sequence[msgspec.Struct]) -> None:
        self._records = records

    def __len__(self) -> int:
        return len(self._records)

    def __getitem__(self, at: Any) -> Any:
        return msgspec.json.decode(msgspec.json.encode(self._records[at]))

    def lines(self) -> Iterator[bytes]:
        return (msgspec.json.encode(record) + b"\n" for record in self._records)

    def save(self, path: Path) -> None:
        with whole_file(path) as draft, open_draft(draft) as file:
            file.writelines(self.lines())
