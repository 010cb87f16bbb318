package tag

import (
	"terraform-provider-zvirt/resources"
)

// Resource is zvirt_tag.
var Resource = &resources.Resource[model]{
	Name: "zvirt_tag", Noun: "tag", Schema: declared,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importTag, Conflict: conflict,
	Moves: map[string]func([]byte) (model, error){"ovirt_tag": fromOVirt},
}

func fromOVirt(raw []byte) (model, error) {
	return declared.Pick(declared.Decode(raw), "id", "name"), nil
}
