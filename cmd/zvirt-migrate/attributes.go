package main

import (
	_ "embed"
	"strings"

	"terraform-provider-zvirt/migrate"
)

// attributeList has a line for each attribute: its resource type and its path. It is a copy of the provider's
// schema, so that this command need not link the provider. A test keeps it true, and with -update rewrites it.
//
//go:embed attributes.txt
var attributeList string

// providerAttributes lists the attributes that manifests are checked against.
func providerAttributes() migrate.Attributes {
	attributes := migrate.Attributes{}
	for line := range strings.Lines(attributeList) {
		kind, path, _ := strings.Cut(strings.TrimSpace(line), " ")
		attributes[kind] = append(attributes[kind], migrate.Path(path))
	}
	return attributes
}
