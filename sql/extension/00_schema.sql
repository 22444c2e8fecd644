\echo Use "CREATE EXTENSION hypgen" to load this file. \quit

GRANT USAGE ON SCHEMA hypgen TO PUBLIC;

