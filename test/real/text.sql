\ir include/begin.sql
:quit_without_data
SELECT plan(8);

CREATE TABLE spellings (spelling text, reduced text, count int);
\copy spellings FROM PROGRAM 'zcat ../shared/data/formula-spellings.tsv.gz' (FORMAT csv, DELIMITER E'\t', QUOTE E'\b', HEADER)

-- The mole fractions of a formula without brackets or variables.
CREATE FUNCTION shares(formula text) RETURNS jsonb LANGUAGE sql STRICT AS $$
    SELECT jsonb_object_agg(symbol, share)
    FROM (SELECT m[1], round(amount / sum(amount) OVER (), 6)
          FROM regexp_matches(formula, '([A-Z][a-z]?)([0-9.]+)?(?:/([0-9]+))?', 'g') m,
               LATERAL (SELECT coalesce(m[2]::numeric, 1) / coalesce(m[3]::numeric, 1)) a (amount)) s (symbol, share)
$$;

SELECT cmp_ok(avg((shares(hypgen.formula(spelling)) IS NOT DISTINCT FROM shares(reduced))::int), '>=', 0.97,
              'formulas have the amounts of their groups')
FROM spellings;

CREATE TABLE found AS
SELECT entity, count(*) AS papers FROM arxiv, unnest(hypgen.materials(concat_ws('. ', title, abstract))) entity GROUP BY entity;

SELECT is_empty('SELECT entity FROM found WHERE hypgen.formula(entity) IS DISTINCT FROM entity', 'a key is its own key');
SELECT is_empty('SELECT entity FROM found WHERE hypgen.elements(entity) IS NULL', 'every material has elements');
SELECT is_empty($$
    SELECT e FROM unnest('{graphene,GaAs,SrTiO3,MoS2,Bi2Se3,YBCO,MgB2,BaFe2As2,CeCoIn5}'::text[]) e
    WHERE NOT EXISTS (SELECT FROM found WHERE entity = hypgen.formula(e) AND papers >= 100)
$$, 'well-known materials are common');
SELECT is_empty($$
    SELECT e FROM unnest('{BCS,SU2,CDW,HOPS,CuO2,MnO6,NH4,Tc0,Hc2,NCs,P21,GeV,FeSC}'::text[]) e
    JOIN found ON entity = hypgen.formula(e)
$$, 'well-known acronyms and fragments are absent');

CREATE TABLE solar_found AS
SELECT entity, count(*) AS papers FROM solar, unnest(hypgen.materials(concat_ws('. ', title, abstract))) entity GROUP BY entity;

SELECT is_empty('SELECT entity FROM solar_found WHERE hypgen.formula(entity) IS DISTINCT FROM entity', 'so is a key from spaced text');
SELECT is_empty($$
    SELECT entity, papers FROM solar_found, unnest('{TiO,PbI,MoO,SnO,PbBr,PbI3,MoS,Ti3C,CsPbBr,BiVO,Al2O,Pb4I13}'::text[]) e
    WHERE entity = hypgen.formula(e) AND papers > 3
$$, 'formulas with spaced subscripts are not cut short');
SELECT is_empty($$
    SELECT entity FROM ml, unnest(hypgen.materials(concat_ws('. ', title, abstract))) entity
    WHERE entity ~ '^Li.*O|^[A-Za-z]+-[0-9]'
$$, 'machine learning has no cathodes, frameworks or alloys');

SELECT * FROM finish();
ROLLBACK;
