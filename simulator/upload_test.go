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

func TestATicketZeroesRangesAndTakesTheLatestAgain(t *testing.T) {
	s := site{start(t, simulator.Options{}), t}
	url, uploader := s.beginUpload(""), anonymous(t, s.Simulator)
	uploader.expect(200, `"flush", "zero"`, "OPTIONS", url, "")
	uploader.expect(200, "", "PUT", url+"?flush=n", "abc")
	uploader.expect(200, "", "PATCH", url, `{"op": "zero", "offset": 3, "size": 2}`)
	uploader.header.Set("Content-Range", "bytes 5-7/*")
	uploader.expect(200, "", "PUT", url, "x")
	uploader.expect(200, "", "PUT", url, "def")
	uploader.expect(200, "", "PATCH", url, `{"op": "flush"}`)
	uploader.expect(501, "in order only", "PATCH", url, `{"op": "zero", "offset": 9, "size": 1}`)
	if got := s.Transfers()[0].Received; got != contentOf([]byte("abc\x00\x00def")) {
		t.Errorf("received %+v", got)
	}
}

func TestTheImageServiceRefusesMalformedRequests(t *testing.T) {
	s := site{start(t, simulator.Options{}), t}
	url, uploader := s.beginUpload(""), anonymous(t, s.Simulator)
	uploader.expect(400, "Invalid JSON message", "PATCH", url, "zero")
	uploader.expect(400, "Unsupported value 'trim' for 'op'", "PATCH", url, `{"op": "trim"}`)
	uploader.expect(400, "Missing required value for 'size'", "PATCH", url, `{"op": "zero"}`)
	uploader.expect(400, "Invalid value -1 < 0", "PATCH", url, `{"op": "zero", "offset": -1, "size": 1}`)
	uploader.expect(416, "Requested range out of allowed range", "PATCH", url, `{"op": "zero", "offset": 1, "size": 4096}`)
	uploader.expect(403, "No such ticket", "PATCH", url+"0", `{"op": "flush"}`)
	uploader.expect(400, "Unsupported value 'no' for 'flush'", "PUT", url+"?flush=no", "abc")
	for _, malformed := range []string{"bytes 0-2", "0-2/*", "bytes 2-0/*", "bytes 0-2/2", "bytes */3"} {
		uploader.header.Set("Content-Range", malformed)
		uploader.expect(400, "Invalid Content-Range '"+malformed+"'", "PUT", url, "abc")
	}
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
