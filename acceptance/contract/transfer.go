package contract

import (
	"fmt"
	"net/http"
	"strings"
)

var transferClauses = []clause{
	about("upload", uploadLife, upload),
	about("upload cancelled", uploadCancelled, upload),
	about("upload of an ISO", uploadOfISO, upload),
}

const (
	imageSize    = 1 << 20
	transferBody = `<image_transfer><disk id="{disk}"/><direction>upload</direction>
		<inactivity_timeout>180</inactivity_timeout><timeout_policy>cancel</timeout_policy></image_transfer>`
)

// openTransfer makes {disk} and {transfer}, and returns the URL for the data, which is a credential.
func (s *script) openTransfer(content string) string {
	s.post("/disks", fmt.Sprintf(`<disk><alias>{name}</alias><provisioned_size>%d</provisioned_size>%s
		<content_type>%s</content_type><storage_domains><storage_domain id="{domain}"/></storage_domains></disk>`,
		imageSize, preallocated, content)).gives(201).as("disk")
	s.await("/disks/{disk}", "status=ok")
	s.post("/imagetransfers", transferBody).gives(201, "image/@id={disk}", "!disk", "direction=upload").as("transfer")
	return s.await("/imagetransfers/{transfer}", "phase=transferring", "transfer_url", "proxy_url").
		first("transfer_url")
}

// toImageService sends a request to a host, with no token. It shows no body, since a refusal repeats the ticket.
func (s *script) toImageService(method, address, body string, status int) {
	got, err := s.send(s.ctx, method, address, body, http.Header{})
	switch {
	case err != nil:
		s.abort(fmt.Sprintf("%s to the image service: %v", method, err))
	case got.status != status:
		s.fail(fmt.Sprintf("%s to the image service: want %d, got %d", method, status, got.status))
	default:
		s.met = append(s.met, exchange{method: method, path: "/images"})
	}
}

func (s *script) completeTransfer(address string) {
	s.toImageService(http.MethodOptions, address, "", 200)
	s.toImageService(http.MethodPut, address, strings.Repeat("\x00", imageSize), 200)
	s.act("/imagetransfers/{transfer}/finalize").gives(200)
	s.await("/imagetransfers/{transfer}", "phase=finished_success")
	s.await("/disks/{disk}", "status=ok")
}

func uploadLife(s *script) {
	address := s.openTransfer("data")
	s.get("/imagetransfers").gives(200, "image_transfer[image/@id={disk}]/@id={transfer}")
	s.get("/disks/{disk}").gives(200, "status=locked")
	s.meanwhile(func() {
		const underWay = " Virtual Disk. Disk {name} is being transferred."
		s.post("/imagetransfers", transferBody).refused(409, "Cannot transfer"+underWay)
		s.delete("/disks/{disk}").refused(409, "Cannot remove"+underWay)
	})
	s.completeTransfer(address)
	s.toImageService(http.MethodPut, address, "late", 403)
}

func uploadCancelled(s *script) {
	s.openTransfer("data")
	s.act("/imagetransfers/{transfer}/cancel").gives(200)
	s.await("/imagetransfers/{transfer}", "phase~finished")
	s.awaitGone("/disks/{disk}")
	s.act("/imagetransfers/{missing}/cancel").gives(200)
}

func uploadOfISO(s *script) {
	s.completeTransfer(s.openTransfer("iso"))
	s.put("/disks/{disk}", `<disk><description>one</description></disk>`).
		refused(409, "Cannot edit Virtual Disk. The operation is not supported for ISO disks.")

	// A running VM has two CDs: the stored one, and the one in its drive.
	const cd = "/vms/{vm}/cdroms/{zero}"
	s.blankVM("vm", bootsWithoutDisk)
	s.start("vm")
	s.put(cd+"?current=true", `<cdrom><file id="{disk}"/></cdrom>`).gives(200)
	s.await(cd+"?current=true", "file/@id={disk}")
	s.get(cd).gives(200, "!file")
	s.put(cd, `<cdrom><file id="{disk}"/></cdrom>`).gives(200, "file/@id={disk}")
	s.get("/vms/{vm}?follow=cdroms").gives(200, "cdroms/cdrom/file/@id={disk}")
	s.get("/vms?follow=cdroms").gives(200, "vm[@id={vm}]/cdroms/cdrom/file/@id={disk}")
	s.get("/templates?follow=cdroms").gives(200, "template[@id={zero}]/cdroms/cdrom/@id={zero}")
	s.delete("/disks/{disk}").refused(409, "Cannot remove Virtual Disk. The disk is an ISO disk attached as CDROM to …")
}
