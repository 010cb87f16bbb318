package client

import (
	"context"
	"encoding/xml"
	"net/url"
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
		return Value(drive.File).ID
	}
	return ""
}

// StoreCD sets the CD that a VM starts with. On a running VM it discards what was staged.
func (c *Client) StoreCD(ctx context.Context, vmID, file string) error {
	return c.putCD(ctx, vmID, file, nil)
}

// SwapCD changes the CD of a running VM until it stops.
func (c *Client) SwapCD(ctx context.Context, vmID, file string) error {
	return c.putCD(ctx, vmID, file, url.Values{"current": {"true"}})
}

func (c *Client) putCD(ctx context.Context, vmID, file string, query url.Values) error {
	return update(ctx, c, path("vms", vmID, "cdroms", zeroID), query, &CDROM{File: &CDFile{file}})
}
