// Package router is zvirt_router, with its data source and listing.
package router
