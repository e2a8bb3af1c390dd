-- From the sources' rows (sources/rows.py) with `leads` and `ancestors` (merging.py) to the rows of
-- each key. An empty line ends a step.

-- What is said of a title holds for its entity. What is said of a redirect is dropped.
CREATE MACRO moved(rows) AS TABLE
SELECT coalesce(leads.target, rows.id) AS key, rows.* EXCLUDE (id)
FROM query_table(rows) rows LEFT JOIN leads ON rows.id = leads.start
WHERE leads.is_title IS NOT false;

CREATE TABLE resolved_links AS
SELECT page, surface, coalesce(leads.target, links.target) AS entity, count
FROM links LEFT JOIN leads ON links.target = leads.start;
DROP TABLE links;

CREATE TABLE pairs AS
SELECT surface, entity, sum(count)::BIGINT AS count FROM resolved_links
WHERE surface <> '' GROUP BY ALL;

CREATE TABLE entities_rows AS
SELECT key, rank || name AS ranked_name, inlinks AS stated_inlinks, true AS listed, disambiguation
FROM moved(entities)
UNION ALL BY NAME
SELECT key, type FROM moved(instances) JOIN ancestors USING (class)
UNION ALL BY NAME
SELECT start AS key, target FROM leads
UNION ALL BY NAME
SELECT entity AS key, count(*) AS inlinks
FROM (SELECT DISTINCT page, entity FROM resolved_links WHERE page IS NOT NULL) GROUP BY ALL;
DROP TABLE entities;
DROP TABLE instances;
DROP TABLE resolved_links;

CREATE TABLE surfaces_rows AS
SELECT surface AS key, entity
FROM pairs SEMI JOIN (SELECT surface, max(count) AS count FROM pairs GROUP BY ALL) USING (surface, count)
WHERE count > 0
UNION ALL BY NAME
SELECT surface AS key, true AS demonym FROM demonyms;

CREATE TABLE types_rows AS SELECT id AS key, name FROM classes
WHERE name <> '' AND id IN (SELECT id FROM classes WHERE reported);

-- Tables for users spell ids as the sources do.
CREATE TABLE spelling AS
SELECT key AS entity, written FROM spellings
QUALIFY row_number() OVER (PARTITION BY key ORDER BY rank, written) = 1;

CREATE TABLE kb.aliases AS
SELECT surface, coalesce(written, entity) AS entity, count
FROM pairs LEFT JOIN spelling USING (entity) ORDER BY ALL;
DROP TABLE pairs;

-- RDM (Steinmetz et al. 2013): what leads to a disambiguation page leads to all that it lists.
CREATE TABLE kb.rdm AS
WITH labels AS (
    SELECT ranked_name[2:] AS label, key FROM entities_rows WHERE ranked_name IS NOT NULL
    UNION ALL
    SELECT label, leads.target FROM redirects JOIN leads USING (start) WHERE label IS NOT NULL
), listed AS (
    SELECT page.key, coalesce(leads.target, page.target) AS meaning
    FROM moved(meanings) page LEFT JOIN leads ON page.target = leads.start
), entries AS (
    SELECT regexp_replace(label, '(\S) \([^()]*\)$', '\1') AS surface, coalesce(meaning, key) AS entity
    FROM labels LEFT JOIN listed USING (key)
)
SELECT DISTINCT surface, coalesce(written, entity) AS entity
FROM entries ANTI JOIN (SELECT key AS entity FROM entities_rows WHERE disambiguation) USING (entity)
LEFT JOIN spelling USING (entity) WHERE surface <> ''
