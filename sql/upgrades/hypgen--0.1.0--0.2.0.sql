\echo Use "ALTER EXTENSION hypgen UPDATE TO '0.2.0'" to load this file. \quit
