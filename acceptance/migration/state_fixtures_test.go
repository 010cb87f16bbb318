package migration

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"terraform-provider-zvirt/acceptance/harness"
)

// foreignInstance is a resource as another provider stored it, at schema version 0.
type foreignInstance struct {
	address    string
	attributes string // JSON
	tainted    bool
}

func foreign(address, format string, values ...any) foreignInstance {
	return foreignInstance{address: address, attributes: fmt.Sprintf(format, values...)}
}

var instanceAddress = regexp.MustCompile(`^(?:(module\.\w+)\.)?(?:(data)\.)?(\w+)\.(\w+)(?:\[(\d+)])?$`)

// writeForeignState replaces the state with one that the provider at source wrote.
func writeForeignState(w *harness.Workspace, source string, instances ...foreignInstance) {
	entries := make([]string, len(instances))
	for i, instance := range instances {
		part := instanceAddress.FindStringSubmatch(instance.address)
		status := map[bool]string{true: "tainted"}[instance.tainted]
		// The private state is the SDK's {"schema_version":"0"}.
		entries[i] = fmt.Sprintf(`{"module": %q, "mode": %q, "type": %q, "name": %q, "provider": "provider[\"%s\"]",
			"instances": [{"index_key": %s, "status": %q, "schema_version": 0, "attributes": %s,
			"private": "eyJzY2hlbWFfdmVyc2lvbiI6IjAifQ=="}]}`,
			part[1], cmp.Or(part[2], "managed"), part[3], part[4], source, cmp.Or(part[5], "null"), status, instance.attributes)
	}
	w.WriteFile("terraform.tfstate",
		`{"version": 4, "terraform_version": "1.5.7", "serial": 3, "lineage": "earlier", "resources": [`+strings.Join(entries, ",")+`]}`)
}
