package attachment

import (
	"terraform-provider-zvirt/resources"
)

// Resource is zvirt_disk_attachment.
var Resource = &resources.Resource[Model]{
	Name: "zvirt_disk_attachment", Noun: "disk attachment", Schema: declared, Identity: []string{"vm_id", "disk_id"},
	Validate: validate, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importAttachment, Conflict: conflict, Moves: moves,
}
