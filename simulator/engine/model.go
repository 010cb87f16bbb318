package engine

import (
	"reflect"
	"strings"

	model "github.com/ovirt/go-ovirt"

	"terraform-provider-zvirt/simulator/wire"
)

// models are the official types of the request bodies, by root element.
var models = map[string]reflect.Type{
	"action": reflect.TypeFor[model.Action](), "affinity_group": reflect.TypeFor[model.AffinityGroup](),
	"cdrom": reflect.TypeFor[model.Cdrom](), "data_center": reflect.TypeFor[model.DataCenter](),
	"disk": reflect.TypeFor[model.Disk](), "disk_attachment": reflect.TypeFor[model.DiskAttachment](),
	"disk_profile": reflect.TypeFor[model.DiskProfile](), "group": reflect.TypeFor[model.Group](),
	"image_transfer": reflect.TypeFor[model.ImageTransfer](), "network": reflect.TypeFor[model.Network](),
	"nic": reflect.TypeFor[model.Nic](), "permission": reflect.TypeFor[model.Permission](),
	"network_attachment": reflect.TypeFor[model.NetworkAttachment](),
	"qos":                reflect.TypeFor[model.Qos](), "quota": reflect.TypeFor[model.Quota](),
	clusterLimit: reflect.TypeFor[model.QuotaClusterLimit](), storageLimit: reflect.TypeFor[model.QuotaStorageLimit](),
	"snapshot": reflect.TypeFor[model.Snapshot](), "tag": reflect.TypeFor[model.Tag](),
	"template": reflect.TypeFor[model.Template](), "user": reflect.TypeFor[model.User](),
	"vm": reflect.TypeFor[model.Vm](), "vnic_profile": reflect.TypeFor[model.VnicProfile](),
}

// unknownElement returns the name of an element below e that the API model
// lacks. The engine refuses such a body whole.
func unknownElement(e *wire.Element, t reflect.Type) string {
	for _, child := range e.Children {
		if child.Name == "link" || child.Name == "actions" {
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
