package storage

import (
	"slices"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/wire"
)

func listHostStorage(c *rest.Call, h *model.Host) error {
	return rest.ShowEach(c, "host_storages", model.LUNsSeenBy(h), func(lun model.LUN) *wire.Element {
		unit := lun.Render()
		if volume := c.VolumeWith(lun); volume != nil {
			if unit.Set("volume_group_id", volume.GroupID); c.StorageDomains[volume.DomainID] != nil {
				unit.Set("storage_domain_id", volume.DomainID)
			}
		}
		for _, d := range c.Disks.Where(func(d *model.Disk) bool { return d.LUNID == lun.ID }) {
			unit.Set("disk_id", d.ID)
		}
		return wire.New("host_storage", wire.New("logical_units", unit), h.Ref("host")).Set("@id", lun.ID).Set("type", lun.Type())
	})
}

func logInToTarget(c *rest.Call, h *model.Host) error {
	h.Targets = append(h.Targets, c.Body.Get("iscsi/target"))
	return c.Complete()
}

// checkLUNIsSeen checks nothing unless the request names a host.
func checkLUNIsSeen(c *rest.Call, request *wire.Element, lunID string) error {
	h := c.Hosts[request.Get("lun_storage/host/@id")]
	isSeen := h == nil || slices.ContainsFunc(model.LUNsSeenBy(h), func(lun model.LUN) bool {
		return lun.ID == lunID && lun.Type() == request.Get("lun_storage/type")
	})
	return fault.When(!isSeen,
		fault.Invalid("~ The provided LUN is not visible by the specified host, please check storage server connectivity."))
}
