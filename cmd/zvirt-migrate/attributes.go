package main

import (
	"terraform-provider-zvirt/migrate"
	"terraform-provider-zvirt/resources/catalog"
	"terraform-provider-zvirt/schema"
)

// providerAttributes lists the attributes that manifests are checked against.
func providerAttributes() migrate.Attributes {
	attributes := migrate.Attributes{}
	for _, kind := range catalog.All().Resources {
		attributes[kind.TypeName()] = pathsIn(kind.Object(), "")
	}
	return attributes
}

func pathsIn(object *schema.Object, prefix string) []migrate.Path {
	var paths []migrate.Path
	for _, attribute := range object.Attributes() {
		path := prefix + attribute.Name
		paths = append(paths, migrate.Path(path))
		if attribute.IsMap() {
			path += ".*"
		}
		if attribute.Nested() != nil {
			paths = append(paths, pathsIn(attribute.Nested(), path+".")...)
		}
	}
	return paths
}
