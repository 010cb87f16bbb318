// Package search implements the engine's search language:
//
//	field=value [and|or ...] [sortby field [asc|desc]] [page N]
//
// As in the engine, a query that does not parse matches nothing.
package search
