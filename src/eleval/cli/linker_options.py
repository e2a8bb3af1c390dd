"""Options that `prepare`, `link` and `serve` share."""

import json
from dataclasses import asdict, dataclass
from typing import Annotated, Any

from cyclopts import Parameter

from eleval.problems import InputError
from eleval.settings import Convention, IdRule


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class CandidateOptions:
    """
    Parameters
    ----------
    dictionary
        A dictionary or knowledge base that gives each span its candidates.
    k
        How many candidates a span gets at most; 30 by default.
    kb
        A knowledge base, for the candidates' names, redirects and in-links.
    inlinks
        A table of entity and inlinks, which ranks candidates of equal count.
    ids
        Whether bare ids follow the rules for Wikipedia titles, or stand as they are.
    dictionary_format
        The format of the dictionary, where its content does not show it.
    skip_malformed
        Skip and count the dictionary's malformed lines, instead of stopping at the first.
    """

    dictionary: str | None = None
    k: Annotated[int | None, Parameter(name=["--k", "-k"])] = None
    kb: str | None = None
    inlinks: str | None = None
    ids: IdRule | None = None
    dictionary_format: Annotated[str | None, Parameter(name="--from")] = None
    skip_malformed: bool = False

    def for_api(self) -> dict[str, Any]:
        return asdict(self)


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class LinkerOptions:
    """
    Parameters
    ----------
    model
        The model that chat: asks for. Its key is read from ELEVAL_API_KEY.
    prompt
        A file with a prompt for chat:, with $text and, on given spans, $mentions.
    parameters
        NAME=VALUE, sent with each request of chat: or spotlight:. Repeat it for more.
    offsets
        How the linker counts offsets, where its answers do not prove it.
    concurrency
        How many documents are under way at once; 4 for nif:, spotlight: and chat:, or else 1.
    timeout
        Seconds to wait for an answer; 300 for chat: and command:, or else 60.
    retries
        How often a request is repeated while the service is busy or silent; 3 by default.
    """

    model: str | None = None
    prompt: str | None = None
    parameters: Annotated[tuple[str, ...], Parameter(name="--param")] = ()
    offsets: Convention | None = None
    concurrency: int | None = None
    timeout: float | None = None
    retries: int | None = None

    def for_api(self) -> dict[str, Any]:
        return asdict(self) | {"parameters": dict(map(_parameter, self.parameters)) or None}


def _parameter(written: str) -> tuple[str, Any]:
    name, equals, value = written.partition("=")
    if not (name and equals):
        raise InputError("--param takes NAME=VALUE, such as temperature=0")
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value


NO_CANDIDATES = CandidateOptions()
LINKER_DEFAULTS = LinkerOptions()
