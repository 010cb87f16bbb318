package rest

import (
	"reflect"
	"strings"

	sdk "github.com/ovirt/go-ovirt"

	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/wire"
)

// bodyTypes are the official types of the request bodies, by root element.
var bodyTypes = map[string]reflect.Type{
	"action":                   reflect.TypeFor[sdk.Action](),
	"affinity_group":           reflect.TypeFor[sdk.AffinityGroup](),
	"agent":                    reflect.TypeFor[sdk.Agent](),
	"cluster":                  reflect.TypeFor[sdk.Cluster](),
	"storage_connection":       reflect.TypeFor[sdk.StorageConnection](),
	"storage_domain":           reflect.TypeFor[sdk.StorageDomain](),
	"cdrom":                    reflect.TypeFor[sdk.Cdrom](),
	"data_center":              reflect.TypeFor[sdk.DataCenter](),
	"disk":                     reflect.TypeFor[sdk.Disk](),
	"disk_attachment":          reflect.TypeFor[sdk.DiskAttachment](),
	"disk_profile":             reflect.TypeFor[sdk.DiskProfile](),
	"group":                    reflect.TypeFor[sdk.Group](),
	"image_transfer":           reflect.TypeFor[sdk.ImageTransfer](),
	"mac_pool":                 reflect.TypeFor[sdk.MacPool](),
	"permit":                   reflect.TypeFor[sdk.Permit](),
	"role":                     reflect.TypeFor[sdk.Role](),
	"network":                  reflect.TypeFor[sdk.Network](),
	"nic":                      reflect.TypeFor[sdk.Nic](),
	"permission":               reflect.TypeFor[sdk.Permission](),
	"network_attachment":       reflect.TypeFor[sdk.NetworkAttachment](),
	"qos":                      reflect.TypeFor[sdk.Qos](),
	"quota":                    reflect.TypeFor[sdk.Quota](),
	model.ClusterLimit:         reflect.TypeFor[sdk.QuotaClusterLimit](),
	model.StorageLimit:         reflect.TypeFor[sdk.QuotaStorageLimit](),
	"snapshot":                 reflect.TypeFor[sdk.Snapshot](),
	"tag":                      reflect.TypeFor[sdk.Tag](),
	"template":                 reflect.TypeFor[sdk.Template](),
	"user":                     reflect.TypeFor[sdk.User](),
	"vm":                       reflect.TypeFor[sdk.Vm](),
	"vnic_profile":             reflect.TypeFor[sdk.VnicProfile](),
	"graphics_console":         reflect.TypeFor[sdk.GraphicsConsole](),
	"host_device":              reflect.TypeFor[sdk.HostDevice](),
	"vm_numa_node":             reflect.TypeFor[sdk.VirtualNumaNode](),
	"affinity_label":           reflect.TypeFor[sdk.AffinityLabel](),
	"cpu_profile":              reflect.TypeFor[sdk.CpuProfile](),
	"host":                     reflect.TypeFor[sdk.Host](),
	"vm_pool":                  reflect.TypeFor[sdk.VmPool](),
	"network_filter_parameter": reflect.TypeFor[sdk.NetworkFilterParameter](),
	"watchdog":                 reflect.TypeFor[sdk.Watchdog](),
}

// newerThanSDK is an element of the engine's API that those types lack.
const newerThanSDK = "cpu_pinning_policy"

// unknownElement returns the name of an element below e that the API model
// lacks. The engine refuses such a body whole.
func unknownElement(e *wire.Element, t reflect.Type) string {
	for _, child := range e.Children {
		if child.Name == "link" || child.Name == "actions" || child.Name == newerThanSDK {
			continue
		}
		childType := typeOfChild(t, child.Name)
		if childType == nil {
			return child.Name
		}
		if name := unknownElement(child, childType); name != "" {
			return name
		}
	}
	return ""
}

func typeOfChild(t reflect.Type, name string) reflect.Type {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() == reflect.Slice {
		return t.Elem()
	}
	if t.Kind() != reflect.Struct || name == "id" {
		return nil
	}
	name = strings.ReplaceAll(name, "_", "")
	for field := range t.Fields() {
		if field.Name == "slice" {
			return field.Type.Elem()
		}
		if strings.ToLower(strings.TrimSuffix(field.Name, "_")) == name {
			return field.Type
		}
	}
	return nil
}
