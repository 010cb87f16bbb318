package storage

import (
	"fmt"
	"slices"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/wire"
)

const nearTarget = "iqn.2026-01.com.example:luns"

type unit struct{ id, target, domainID string }

func unitsSeenBy(h *model.Host) []unit {
	units := []unit{{model.IDs.DomainLUN, nearTarget, model.IDs.Block}, {model.IDs.FreeLUN, nearTarget, ""}}
	if slices.Contains(h.Targets, model.IDs.FarTarget) {
		units = append(units, unit{model.IDs.FarLUN, model.IDs.FarTarget, ""})
	}
	return units
}

func listHostStorage(c *rest.Call, h *model.Host) error {
	return rest.ShowEach(c, "host_storages", unitsSeenBy(h), func(u unit) *wire.Element {
		e := wire.New("host_storage").Set("@id", u.id).Set("type", "iscsi").Add(h.Ref("host"))
		lun := e.At("logical_units/logical_unit").Set("@id", u.id).Set("address", "192.0.2.200").Set("port", "3260").
			Set("size", fmt.Sprint(model.LUNSize)).Set("target", u.target)
		if u.domainID != "" {
			lun.Set("storage_domain_id", u.domainID)
		}
		return e
	})
}

func logInToTarget(c *rest.Call, h *model.Host) error {
	h.Targets = append(h.Targets, c.Body.Get("iscsi/target"))
	return c.Complete()
}

// checkLUNIsSeen checks nothing unless the request names a host.
func checkLUNIsSeen(c *rest.Call, request *wire.Element, lunID string) error {
	h := c.Hosts[request.Get("lun_storage/host/@id")]
	isSeen := h == nil || request.Get("lun_storage/type") == "iscsi" &&
		slices.ContainsFunc(unitsSeenBy(h), func(u unit) bool { return u.id == lunID })
	return fault.When(!isSeen,
		fault.Invalid("~ The provided LUN is not visible by the specified host, please check storage server connectivity."))
}
