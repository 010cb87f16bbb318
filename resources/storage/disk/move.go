package disk

import "terraform-provider-zvirt/schema"

var moves = map[string]func([]byte) (Model, error){
	"ovirt_disk":            fromOVirt,
	"ovirt_disk_from_image": fromOVirt,
}

// fromOVirt keeps the id and the choices made at creation. The refresh reads the
// rest, which the oVirt provider may never have applied, or has in other units.
func fromOVirt(raw []byte) (Model, error) {
	return declared.Pick(declared.Decode(raw), declared.Changing(schema.Replace), attr.ID, attr.Alias), nil
}
