// Package tag is zvirt_tag.
package tag

import (
	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/resources/lifecycle"
)

type engine struct{ Tags access.Tags }

// Resource is zvirt_tag.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_tag", Noun: "tag", Schema: declared,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importTag, Conflict: conflict,
	Moves: map[string]func([]byte) (model, error){"ovirt_tag": fromOVirt},
}

func fromOVirt(raw []byte) (model, error) {
	return declared.Pick(declared.Decode(raw), attr.ID, attr.Name), nil
}
