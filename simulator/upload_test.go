package simulator_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	ovirt "github.com/ovirt/go-ovirt-client/v3"

	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

type image struct {
	io.ReadSeeker
	io.Closer
}

func contentOf(data []byte) engine.Content {
	return engine.Content{SHA256: fmt.Sprintf("%x", sha256.Sum256(data)), Size: int64(len(data))}
}

func TestOvirtClientUploads(t *testing.T) {
	raw := bytes.Repeat([]byte("zvirt..."), 1<<18)
	qcow := append([]byte("QFI\xfb\x00\x00\x00\x03"), make([]byte, 1<<16)...)
	binary.BigEndian.PutUint64(qcow[24:], 1<<30)
	for name, data := range map[string][]byte{"raw": raw, "cow": qcow} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sim := start(t, simulator.Options{})
			// The client sleeps for seconds between polls, so the engine is done before each reply.
			sim.Inject(simulator.Fault{After: func(simulator.Request) { sim.WaitIdle() }})
			_, err := connect(t, sim).UploadToNewDisk(ovirt.StorageDomainID(sim.IDs.Data), "", uint64(len(data)),
				ovirt.CreateDiskParams().MustWithAlias("image"), image{bytes.NewReader(data), io.NopCloser(nil)})
			check(t, err)
			if disk, _ := sim.Disk("image"); disk.Status != "ok" || disk.Format != name || disk.Content != contentOf(data) {
				t.Errorf("the disk is %+v", disk)
			}
		})
	}
}

func (s site) beginUpload(settings string) (url string) {
	disk := s.do("POST", "/disks", `<disk><format>raw</format><provisioned_size>4096</provisioned_size>`+
		`<storage_domains><storage_domain id="%s"/></storage_domains></disk>`, s.IDs.Data)
	s.do("POST", "/imagetransfers", `<image_transfer><disk id="%s"/>%s</image_transfer>`, disk.ID, settings)
	return strings.TrimSuffix(s.URL, engine.APIPath) + engine.ImagePath + s.Transfers()[0].Ticket
}

func TestATicketTakesRangesWithinItsDiskUntilItEnds(t *testing.T) {
	s := site{start(t, simulator.Options{}), t}
	url, uploader := s.beginUpload(""), anonymous(t, s.Simulator)
	uploader.expect(416, "", "PUT", url, strings.Repeat("x", 4097))
	uploader.expect(200, "", "PUT", url, "abc")
	uploader.header.Set("Content-Range", "bytes 3-5/*")
	uploader.expect(200, "", "PUT", url, "def")
	if got := s.Transfers()[0].Received; got != contentOf([]byte("abcdef")) {
		t.Errorf("received %+v", got)
	}
	s.do("POST", "/imagetransfers/"+s.Transfers()[0].ID+"/cancel", "<action/>")
	uploader.expect(403, "No such ticket", "PUT", url, "ghi")
}

func TestAnInactiveTransferTimesOut(t *testing.T) {
	t.Parallel()
	s := site{start(t, simulator.Options{}), t}
	s.beginUpload("<inactivity_timeout>1</inactivity_timeout>")
	for deadline := time.Now().Add(time.Minute); s.Transfers()[0].Phase != "paused_system"; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("still %+v", s.Transfers())
		}
	}
}
