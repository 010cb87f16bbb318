package main

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"terraform-provider-zvirt/migrate"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/tfprotov6"
)

var update = flag.Bool("update", false, "rewrite attributes.txt from the provider's schema")

func TestAttributesAreThoseOfTheProvider(t *testing.T) {
	server := tfprotov6.NewServer(resources.Catalog(), version)
	defer server.Close()
	response, err := server.GetProviderSchema(t.Context(), &proto.GetProviderSchemaRequest{})
	if err != nil {
		t.Fatal(err)
	}
	want := migrate.Attributes{}
	for kind, schema := range response.ResourceSchemas {
		want[kind] = slices.Sorted(slices.Values(pathsIn(schema.Block, "")))
	}
	if *update {
		writeList(t, want)
	} else if diff := cmp.Diff(want, providerAttributes()); diff != "" {
		t.Errorf("attributes.txt is out of date. Run `go test ./cmd/zvirt-migrate -update`:\n%s", diff)
	}
}

func pathsIn(block *proto.SchemaBlock, parent migrate.Path) (paths []migrate.Path) {
	add := func(name string, inner *proto.SchemaBlock, isMap bool) {
		path := parent + migrate.Path(name)
		paths = append(paths, path)
		if isMap {
			path += ".*"
		}
		paths = append(paths, pathsIn(inner, path+".")...)
	}
	for _, attribute := range block.Attributes {
		var nested proto.SchemaObject
		if attribute.NestedType != nil {
			nested = *attribute.NestedType
		}
		add(attribute.Name, &proto.SchemaBlock{Attributes: nested.Attributes}, nested.Nesting == proto.SchemaObjectNestingModeMap)
	}
	for _, nested := range block.BlockTypes {
		add(nested.TypeName, nested.Block, nested.Nesting == proto.SchemaNestedBlockNestingModeMap)
	}
	return paths
}

func writeList(t *testing.T, attributes migrate.Attributes) {
	var list []byte
	for _, kind := range slices.Sorted(maps.Keys(attributes)) {
		for _, path := range attributes[kind] {
			list = fmt.Appendln(list, kind, path)
		}
	}
	if err := os.WriteFile("attributes.txt", list, 0o644); err != nil {
		t.Fatal(err)
	}
}
