-- From the sources' rows (sources/rows.py), with `leads` and `ancestors` (merging.py), to the rows
-- of each key. An empty line ends a step.
-- Statements are short: DuckDB runs out of memory where several large joins in one must spill.

-- What is said of a title holds for its entity. What is said of a redirect is dropped.
CREATE MACRO moved(rows) AS TABLE
SELECT coalesce(leads.target, rows.id) AS key, rows.* EXCLUDE (id)
FROM query_table(rows) rows LEFT JOIN leads ON rows.id = leads.start
WHERE leads.is_title IS NOT false;

CREATE OR REPLACE TABLE links AS
SELECT page, surface, coalesce(leads.target, links.target) AS entity, count
FROM links LEFT JOIN leads ON links.target = leads.start;

CREATE TABLE pairs AS
SELECT surface, entity, sum(count)::BIGINT AS count FROM links WHERE surface <> '' GROUP BY ALL;

CREATE OR REPLACE TABLE links AS SELECT DISTINCT page, entity FROM links WHERE page IS NOT NULL;

CREATE TABLE entities_rows (
    key VARCHAR, target VARCHAR, ranked_name VARCHAR, type VARCHAR,
    stated_inlinks BIGINT, inlinks BIGINT, listed BOOLEAN, disambiguation BOOLEAN);
INSERT INTO entities_rows BY NAME SELECT start AS key, target FROM leads;
INSERT INTO entities_rows BY NAME SELECT entity AS key, count(*) AS inlinks FROM links GROUP BY ALL;
DROP TABLE links;

INSERT INTO entities_rows BY NAME
SELECT key, rank || name AS ranked_name, inlinks AS stated_inlinks, true AS listed, disambiguation
FROM moved(entities);
DROP TABLE entities;

CREATE OR REPLACE TABLE instances AS FROM moved(instances);
INSERT INTO entities_rows BY NAME SELECT key, type FROM instances JOIN ancestors USING (class);
DROP TABLE instances;

CREATE TABLE highest AS
SELECT surface, max(count) AS count FROM pairs WHERE count > 0 GROUP BY ALL;
CREATE TABLE surfaces_rows AS
SELECT surface AS key, entity, NULL::BOOLEAN AS demonym FROM pairs JOIN highest USING (surface, count);
INSERT INTO surfaces_rows SELECT surface, NULL, true FROM demonyms;
DROP TABLE highest;

CREATE TABLE types_rows AS SELECT id AS key, name FROM classes
WHERE name <> '' AND id IN (SELECT id FROM classes WHERE reported);

-- Tables for users spell ids as the sources do.
CREATE TABLE spelling AS
SELECT key AS entity, written FROM spellings
QUALIFY row_number() OVER (PARTITION BY key ORDER BY rank, written) = 1;
CREATE MACRO spelt(rows) AS TABLE
SELECT rows.* REPLACE (coalesce(written, entity) AS entity)
FROM query_table(rows) rows LEFT JOIN spelling USING (entity);

CREATE OR REPLACE TABLE pairs AS FROM spelt(pairs);
CREATE TABLE kb.aliases AS FROM pairs ORDER BY ALL;
DROP TABLE pairs;

-- RDM (Steinmetz et al. 2013): what leads to a disambiguation page leads to all that it lists.
CREATE TABLE labels AS
SELECT label, leads.target AS key FROM redirects JOIN leads USING (start) WHERE label IS NOT NULL;
INSERT INTO labels SELECT ranked_name[2:], key FROM entities_rows WHERE ranked_name IS NOT NULL;

CREATE OR REPLACE TABLE meanings AS FROM moved(meanings);
CREATE OR REPLACE TABLE meanings AS
SELECT key, coalesce(leads.target, meanings.target) AS meaning
FROM meanings LEFT JOIN leads ON meanings.target = leads.start;

CREATE OR REPLACE TABLE labels AS
SELECT regexp_replace(label, '(\S) \([^()]*\)$', '\1') AS surface, coalesce(meaning, key) AS entity
FROM labels LEFT JOIN meanings USING (key) WHERE label <> '';
CREATE TABLE ambiguous AS SELECT key AS entity FROM entities_rows WHERE disambiguation;
CREATE OR REPLACE TABLE labels AS FROM labels ANTI JOIN ambiguous USING (entity);
CREATE OR REPLACE TABLE labels AS FROM spelt(labels);

CREATE TABLE kb.rdm AS SELECT DISTINCT * FROM labels;
DROP TABLE labels
