"""Facts about entities: names, types, redirects, and what a mention text usually means."""
