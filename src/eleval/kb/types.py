"""The Wikidata classes that ELEVANT takes as entity types."""

LOCATION = "Q27096213"
PERSON = "Q215627"
FICTIONAL_CHARACTER = "Q95074"
ETHNICITY = "Q33829"
LANGUAGE = "Q17376908"

# What the rules for wrong links ask about, in Wikidata's classes and in DBpedia's.
LOCATIONS = frozenset({LOCATION, "dbo:Place"})
_ETHNICITIES = {ETHNICITY, "dbo:EthnicGroup"}
NAMED_BY_DEMONYMS = LOCATIONS | _ETHNICITIES | {LANGUAGE, "dbo:Language"}
NEVER_METONYMS = (
    LOCATIONS | _ETHNICITIES | {PERSON, "dbo:Person", FICTIONAL_CHARACTER, "dbo:FictionalCharacter"}
)

# "real number" and "point in time", as in ELEVANT's queries.
NUMERIC_CLASSES = {"Q12916": "QUANTITY", "Q186408": "DATETIME"}
DISAMBIGUATION_PAGES = frozenset({"Q4167410", "Q22808320"})

TYPE_NAMES = {
    PERSON: "person",
    FICTIONAL_CHARACTER: "fictional character",
    LOCATION: "location",
    ETHNICITY: "ethnicity",
    LANGUAGE: "language",
    "Q349": "sport",
    "Q729": "animal",
    "Q1075": "colour",
    "Q7257": "ideology",
    "Q9174": "religion",
    "Q12136": "disease",
    "Q16521": "taxon",
    "Q43229": "organisation",
    "Q169872": "symptom",
    "Q179661": "treatment",
    "Q373899": "record chart",
    "Q431289": "brand",
    "Q483394": "genre",
    "Q618779": "award",
    "Q1656682": "event",
    "Q2424752": "product",
    "Q3895768": "fictional location",
    "Q4164871": "position",
    "Q4392985": "religious identity",
    "Q4936952": "anatomical structure",
    "Q11862829": "academic discipline",
    "Q12737077": "occupation",
    "Q17537576": "creative work",
    "Q21070598": "narrative entity",
    "Q22222786": "government program",
    "Q43460564": "chemical entity",
}


def has_type(types: str | None, wanted: frozenset[str]) -> bool | None:
    return None if types is None else not wanted.isdisjoint(types.split("|"))
