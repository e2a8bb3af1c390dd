"""How much of a benchmark a system has seen if it was trained on another."""

from eleval.profiles.counted import total
from eleval.profiles.reading import Gold
from eleval.profiles.records import Leakage
from eleval.profiles.tables import Tables


def leakage(gold: Gold, ours: Tables, train: Gold, theirs: Tables) -> Leakage:
    known = ours.labels.drop_nulls("entity")

    def share(*columns: str) -> float | None:
        asked, held = known.drop_nulls(columns), theirs.labels.select(columns).drop_nulls()
        if asked.is_empty() or held.is_empty():
            return None
        return total(asked.join(held, columns, "semi")) / total(asked)

    gold.check_space(train.side, any_agree=bool(share("entity")))
    texts, seen = (tables.documents["digest"].drop_nulls() for tables in (ours, theirs))
    documents = int(texts.is_in(seen.implode()).sum()) if len(texts) * len(seen) else None
    return Leakage(
        train.name, share("entity"), share("mention"), share("mention", "entity"), documents
    )
