"""`--kb wikidata`: look-ups in the APIs of Wikidata and Wikipedia, with a lasting cache."""
