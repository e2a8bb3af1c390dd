"""The Wikidata classes that ELEVANT takes as entity types."""

LOCATION = "Q27096213"
PERSON = "Q215627"
FICTIONAL_CHARACTER = "Q95074"
ETHNICITY = "Q33829"
LANGUAGE = "Q17376908"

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
