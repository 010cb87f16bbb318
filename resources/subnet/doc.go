// Package subnet is zvirt_subnet, with its data source.
package subnet
