package routerinterface

import (
	"terraform-provider-zvirt/resources"
)

// Resource is zvirt_router_interface.
var Resource = &resources.Resource[Model]{
	Name: "zvirt_router_interface", Noun: "router interface", Schema: declared, Identity: []string{"router_id", "id"},
	Read: read, Create: create, Delete: remove,
	Import: importInterface, Conflict: conflict,
}
