"""The options that cut a sub-benchmark."""

from dataclasses import dataclass

from cyclopts import Parameter

from eleval.selection import Kind


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class SelectionOptions:
    """
    Parameters
    ----------
    type
        Keep the labels of this entity type, by id or name, such as person. Can be repeated.
    kind
        Keep the labels of this kind. Can be repeated.
    """

    type: tuple[str, ...] = ()
    kind: tuple[Kind, ...] = ()


ALL_LABELS = SelectionOptions()
