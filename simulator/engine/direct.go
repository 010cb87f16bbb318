package engine

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"terraform-provider-zvirt/simulator/wire"
)

// Reply is the answer to a direct call. Its element is nil without an XML body.
type Reply struct {
	Status int
	Body   string
	*wire.Element
}

// Err returns an error for any status but a success.
func (r Reply) Err() error {
	return when(r.Status >= http.StatusMultipleChoices, fmt.Errorf("status %d: %s", r.Status, r.Body))
}

// Do makes a REST call as the administrator, out of band: it is not logged,
// delayed or faulted, and does not count as a login. The path is relative to
// the API and may have a query. Asynchronous work goes on after it returns.
func (e *Engine) Do(method, path, body string) Reply {
	return e.DoAs(context.Background(), AdminUsername, method, path, body)
}

// DoAs is like Do for any account. The context may carry a Task.
func (e *Engine) DoAs(ctx context.Context, username, method, path, body string) Reply {
	r, err := http.NewRequestWithContext(ctx, method, APIPath+path, nil)
	if err != nil {
		return Reply{Status: http.StatusBadRequest, Body: err.Error()}
	}
	r.Header.Set("Content-Type", "application/xml")
	defer e.lock()()
	switch o := e.executeAs(e.accounts[username], r, []byte(body)); {
	case o.denial != "":
		return Reply{Status: http.StatusUnauthorized, Body: o.denial}
	case o.element == nil:
		return Reply{Status: o.status, Body: o.text}
	default:
		return Reply{o.status, string(o.element.Document()), o.element}
	}
}

// internalCall is the context of work that no request asked for.
func (e *Engine) internalCall() *call {
	return &call{Engine: e, user: e.accounts[AdminUsername].user, admin: true}
}

// SeedFleet adds n running VMs at once, named fleet-0000 and up. Each is a
// thin copy of the template linux, with a 1 GiB disk NAME-data besides.
func (e *Engine) SeedFleet(n int) []VM {
	defer e.lock()()
	c, linux, hosts := e.internalCall(), e.templates[IDs.Linux], e.hostsOf(e.clusters[IDs.Cluster])
	fleet := make([]VM, n)
	for i := range fleet {
		v := e.newVM("", fmt.Sprintf("fleet-%04d", i), linux, linux.cluster)
		boot := e.disks[IDs.LinuxDisk].copy()
		v.config, boot.parent = linux.inherited(), e.disks[IDs.LinuxDisk]
		v.config.QuotaID = IDs.DefaultQuota
		c.install(v, []*disk{boot})
		link(&v.machine, v, e.seedDisk("", v.Name+"-data", gib), AttachmentSettings{Active: true, Interface: "virtio_scsi"})
		v.status, v.initialized, v.run = up, true, run{started: v.created, upSince: time.Now()}
		v.moveTo(hosts[i%len(hosts)])
		fleet[i] = e.view(v)
	}
	return fleet
}

// SetQuotaMode sets the mode of the data center Default: disabled, audit or enabled.
func (e *Engine) SetQuotaMode(mode string) {
	defer e.lock()()
	e.dataCenters[IDs.DataCenter].QuotaMode = mode
}
