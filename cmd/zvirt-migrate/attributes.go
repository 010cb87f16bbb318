package main

import "terraform-provider-zvirt/migrate"

// providerAttributes lists the attributes that manifests are checked against. With none listed, none is checked.
func providerAttributes() migrate.Attributes {
	return nil
}
