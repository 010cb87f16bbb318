package cases

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"terraform-provider-zvirt/client/transport"
)

// Provide makes by hand the objects that a text refers to and that are not there yet, and adds their locals:
// tag_a and tag_b, which are names; quota, affinity_group, label, cpu_profile, disk_profile, qos, iso
// and any spare_NAME, a disk; the path file; and macs, the first five bytes of MAC addresses that are this prefix's own.
func (l Locals) Provide(t testing.TB, api API, text string) {
	t.Helper()
	for _, name := range Mentioned(text) {
		if l[name] != "" {
			continue
		}
		value, err := l.make(t, api, name)
		if err != nil {
			t.Fatalf("making local.%s: %v", name, err)
		}
		if value != "" {
			l[name] = value
		}
	}
}

func (l Locals) make(t testing.TB, api API, local string) (string, error) {
	name := l["prefix"] + local
	named := func(path, element string) (string, error) {
		made, err := api.Do(http.MethodPost, path, fmt.Sprintf("<%s><name>%s</name></%[1]s>", element, name))
		return made.Get("@id"), err
	}
	switch {
	case local == "tag_a", local == "tag_b":
		_, err := named("/tags", "tag")
		return name, err
	case local == "quota":
		return named("/datacenters/"+l["datacenter"]+"/quotas", "quota")
	case local == "affinity_group":
		return named("/clusters/"+l["cluster"]+"/affinitygroups", "affinity_group")
	case local == "label":
		return named("/affinitylabels", "affinity_label")
	case local == "cpu_profile":
		made, err := api.Do(http.MethodPost, "/cpuprofiles",
			fmt.Sprintf(`<cpu_profile><name>%s</name><cluster id="%s"/></cpu_profile>`, name, l["cluster"]))
		return made.Get("@id"), err
	case local == "disk_profile":
		return named("/storagedomains/"+l["data"]+"/diskprofiles", "disk_profile")
	case local == "qos":
		made, err := api.Do(http.MethodPost, "/datacenters/"+l["datacenter"]+"/qoss",
			"<qos><name>"+name+"</name><type>storage</type></qos>")
		return made.Get("@id"), err
	case local == "macs": // locally administered, where the engine's own start with 56:6f
		sum := sha256.Sum256([]byte(name))
		return fmt.Sprintf("02:%02x:%02x:%02x:%02x", sum[0], sum[1], sum[2], sum[3]), nil
	case local == "iso":
		return l.makeDisk(t.Context(), api, name, "<format>raw</format><content_type>iso</content_type>")
	case strings.HasPrefix(local, "spare_"):
		return l.makeDisk(t.Context(), api, name, "<format>cow</format>")
	case local == "file":
		path := filepath.Join(t.TempDir(), "base.raw")
		return path, os.WriteFile(path, bytes.Repeat([]byte("zvirt"), 8<<10)[:32<<10], 0o600)
	}
	return "", nil
}

func (l Locals) makeDisk(ctx context.Context, api API, alias, kind string) (string, error) {
	disk, err := api.Do(http.MethodPost, "/disks", fmt.Sprintf(`<disk><alias>%s</alias>%s
		<provisioned_size>%d</provisioned_size><storage_domains><storage_domain id="%s"/></storage_domains></disk>`,
		alias, kind, GiB, l["data"]))
	for pause := time.Duration(0); err == nil && disk.Get("status") != "ok"; pause = time.Second / 2 {
		if err = transport.Sleep(ctx, pause); err == nil {
			disk, err = api.Get("/disks/" + disk.ID)
		}
	}
	return disk.Get("@id"), err
}
