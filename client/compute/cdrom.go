package compute

import (
	"context"
	"encoding/xml"
	"net/url"

	"terraform-provider-zvirt/client"
)

// CDROM is a VM's only drive.
type CDROM struct {
	XMLName xml.Name `xml:"cdrom"`
	File    *CDFile  `xml:"file"`
}

// CDFile is an ISO disk's id or a file's name. An empty one ejects.
type CDFile struct {
	ID string `xml:"id,attr"`
}

// CD returns the stored CD of a VM that was read with VMParts.CD, or "".
func (vm *VM) CD() string {
	for _, drive := range vm.CDROMs.All() {
		return client.Value(drive.File).ID
	}
	return ""
}

// StoreCD sets the CD that a VM starts with. On a running VM it discards what was staged.
func (c VMs) StoreCD(ctx context.Context, vmID, file string) error {
	return c.putCD(ctx, vmID, file, nil)
}

// SwapCD changes the CD of a running VM until it stops.
func (c VMs) SwapCD(ctx context.Context, vmID, file string) error {
	return c.putCD(ctx, vmID, file, url.Values{"current": {"true"}})
}

func (c VMs) putCD(ctx context.Context, vmID, file string, query url.Values) error {
	return client.Update(ctx, c, client.Path("vms", vmID, "cdroms", zeroID), query, &CDROM{File: &CDFile{file}})
}
