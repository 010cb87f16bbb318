// Package provider tests the connection to the engine, the data sources and the functions.
package provider
