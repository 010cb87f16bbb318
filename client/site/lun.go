package site

import (
	"context"
	"encoding/xml"
	"net/url"

	"terraform-provider-zvirt/client"
)

// Target is the way to an iSCSI target.
type Target struct {
	Address  string `xml:"address,omitempty"`
	Port     int64  `xml:"port,omitempty"`
	Name     string `xml:"target,omitempty"`
	Username string `xml:"username,omitempty"`
	Password string `xml:"password,omitempty"`
}

// LUN is a logical unit of a storage array.
type LUN struct {
	ID string `xml:"id,attr"`
	Target
	// The rest is only read. DomainID and DiskID are what the engine uses the LUN for.
	DomainID string `xml:"storage_domain_id,omitempty"`
	DiskID   string `xml:"disk_id,omitempty"`
	// GroupID is set if the LUN is a part of some volume group, known to the engine or not.
	GroupID string `xml:"volume_group_id,omitempty"`
}

// LUNs is a list of them in a request.
type LUNs struct {
	Items []LUN `xml:"logical_unit"`
}

// LogIn connects a host to an iSCSI target.
func (c Hosts) LogIn(ctx context.Context, hostID string, target Target) error {
	request := struct {
		XMLName xml.Name `xml:"action"`
		Target  Target   `xml:"iscsi"`
	}{Target: target}
	return client.Act(ctx, c, client.Path("hosts", hostID, "iscsilogin"), request, client.HarmlessTwice)
}

// LUNs lists the LUNs that a host sees.
func (c Hosts) LUNs(ctx context.Context, hostID string) (luns []LUN, err error) {
	// The status would have the host try each LUN, which takes minutes on a large array.
	seen, err := client.List[struct {
		LUN LUN `xml:"logical_units>logical_unit"`
	}](ctx, c, client.Path("hosts", hostID, "storage"), url.Values{"report_status": {"false"}})
	for _, each := range seen {
		luns = append(luns, each.LUN)
	}
	return luns, err
}

// DomainIn finds the domain that lies in a volume group, and that the engine does not know. target is nil for FC.
func (c Hosts) DomainIn(ctx context.Context, hostID, groupID string, target *Target) (*DomainSettings, error) {
	type discovery struct {
		XMLName xml.Name                           `xml:"action"`
		Portal  *Target                            `xml:"iscsi"`
		Target  *string                            `xml:"iscsi_targets>iscsi_target"`
		Found   *client.Collection[DomainSettings] `xml:"storage_domains"`
	}
	request := discovery{Portal: target}
	if target != nil {
		request.Target = &target.Name
	}
	reply, err := client.Ask(ctx, c, client.Path("hosts", hostID, "unregisteredstoragedomainsdiscover"), request)
	return client.First(client.Value(reply).Found.All(), err, func(d DomainSettings) bool {
		return client.Value(client.Value(d.Storage).Group).ID == groupID
	})
}
