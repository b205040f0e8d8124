-- sqlite3 rows.sqlite < rows.sql
-- Small pages give the table an interior page and rows that overflow.
PRAGMA page_size = 512;
PRAGMA secure_delete = OFF;
CREATE TABLE other (value BLOB);
INSERT INTO other VALUES (CAST('of another table' AS BLOB));
CREATE TABLE jar (made INTEGER, name TEXT, value BLOB);
INSERT INTO jar
  SELECT 13443033732770340, 'text', CAST(substr(replace(hex(zeroblob(300)), '00', 'abcdefg'), 1, value) AS BLOB)
  FROM (SELECT value FROM generate_series(1, 40) UNION VALUES (470), (600), (1500));
INSERT INTO jar VALUES (0, 'gone', CAST('deleted' AS BLOB));
DELETE FROM jar WHERE name = 'gone';
