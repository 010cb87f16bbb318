package enginetest

import (
	"fmt"
	"strings"

	"terraform-provider-zvirt/simulator/engine"
)

const (
	MiB      = int64(1) << 20
	GiB      = int64(1) << 30
	Action   = "<action/>"
	AbsentID = "12345678-0000-0000-0000-000000000000"
)

var IDs = engine.IDs

// TwoCores is a setting that waits for the next run.
var TwoCores = XML("cpu/topology/cores", 2)

func IDOf(path string) string { return path[strings.LastIndex(path, "/")+1:] }

// XML wraps content in the elements of a path.
func XML(path string, content ...any) string {
	name, rest, nested := strings.Cut(path, "/")
	inner := fmt.Sprint(content...)
	if nested {
		inner = XML(rest, inner)
	}
	return "<" + name + ">" + inner + "</" + name + ">"
}

// Ref is a link to an object.
func Ref(name, idOrPath string) string { return fmt.Sprintf(`<%s id="%s"/>`, name, IDOf(idOrPath)) }

// PinnedTo is the setting that keeps a VM on a host.
func PinnedTo(host string) string {
	return XML("placement_policy", XML("affinity", "pinned"), XML("hosts", Ref("host", host)))
}

func VMBody(name, template, settings string) string {
	return XML("vm", XML("name", name), Ref("cluster", IDs.Cluster), Ref("template", template), settings)
}

func RemoteVMBody(name, template, settings string) string {
	return XML("vm", XML("name", name), Ref("cluster", IDs.RemoteCluster), Ref("template", template), settings)
}

func DiskBody(domain, format string, size int64, settings string) string {
	domains := XML("storage_domains", Ref("storage_domain", domain))
	return XML("disk", XML("format", format), XML("provisioned_size", size), domains, settings)
}

func AttachmentBody(disk, settings string) string {
	return XML("disk_attachment", settings, Ref("disk", disk), XML("interface", "virtio"))
}

func NetworkBody(name, settings string) string {
	return XML("network", XML("name", name), Ref("data_center", IDs.DataCenter), settings)
}
