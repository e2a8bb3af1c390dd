"""The error categories and mention types in plain words."""

from typing import NamedTuple


class Term(NamedTuple):
    name: str
    about: str


GROUPS = {
    "missed": Term("Missed", "A gold mention that the system did not detect."),
    "false_detection": Term("False detections", "A prediction on no entity."),
    "disambiguation": Term("Wrong entity", "Detected, but linked to another entity."),
    "hyperlink": Term("On hyperlinks", "Any error on a span that is a hyperlink in the source."),
    "coreference": Term("Coreference", "Pronouns and descriptions that refer back to a name."),
}
CATEGORIES = {
    "missed.lowercased": Term("Lowercased", "The mention does not start with a capital."),
    "missed.partially_included": Term("Partially included", "Only a part of it was detected."),
    "missed.partial_overlap": Term("Partial overlap", "A false detection overlaps it."),
    "missed.other": Term("Other", "Any other capitalised mention."),
    "false_detection.lowercased": Term("Lowercased", "In lower case, off any label."),
    "false_detection.groundtruth_unknown": Term(
        "Unknown entity", "A name that the gold marks NIL."
    ),
    "false_detection.other": Term("Other", "Any other false detection."),
    "false_detection.wrong_span": Term(
        "Wrong span", "The right entity on a span that does not fit."
    ),
    "disambiguation.demonym": Term(
        "Demonym", "“Polish” as the wrong one of country, people and language."
    ),
    "disambiguation.metonymy": Term(
        "Metonymy", "“Liverpool” as the place, where it stands for the club."
    ),
    "disambiguation.partial_name": Term(
        "Partial name", "The mention is a part of the gold entity's name."
    ),
    "disambiguation.rare": Term(
        "Rare entity", "The most popular entity, where a rarer one is meant."
    ),
    "disambiguation.other": Term("Other", "None of the above."),
    "disambiguation.undetermined": Term(
        "Undetermined", "The facts at hand do not settle the kind."
    ),
    "disambiguation.wrong_candidates": Term(
        "Not a candidate", "The gold entity was not among the candidates."
    ),
    "disambiguation.multiple_candidates": Term(
        "Wrong choice", "It was one of several, and was not chosen."
    ),
    "coreference.false_detection": Term("False detection", "It refers to no entity."),
    "coreference.undetected": Term("Undetected", "A reference that the system did not detect."),
    "coreference.wrong_mention_referenced": Term("Wrong antecedent", "It is tied to another name."),
    "coreference.reference_wrongly_disambiguated": Term(
        "Inherited error", "It repeats the wrong link of the name before it."
    ),
}
# These come on top of the one category that each error has.
EXTRA = {
    "false_detection.wrong_span",
    "disambiguation.wrong_candidates",
    "disambiguation.multiple_candidates",
    "hyperlink.all",
}
# Their totals are words of the text, not cases.
OF_WORDS = {"false_detection.all", "false_detection.lowercased", "false_detection.other"}

MENTION_TYPES = {
    "named": Term("Named", "The entity's name starts with a capital."),
    "non_named": Term("Non-named", "A common noun, such as “radium”."),
    "unknown": Term("Unknown", "The entity is NIL."),
    "nominal": Term("Nominal", "A description, such as “the city”."),
    "pronominal": Term("Pronominal", "A personal pronoun."),
}
