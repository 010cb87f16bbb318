package nat

import (
	"terraform-provider-zvirt/resources/lifecycle"
)

func uses(m model) []lifecycle.Use {
	return []lifecycle.Use{{ID: m.RouterID, At: attr.RouterID}, {ID: m.ExternalIP, At: attr.ExternalIP}}
}
