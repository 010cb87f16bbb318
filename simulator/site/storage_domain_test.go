package site_test

import (
	"testing"

	. "terraform-provider-zvirt/simulator/engine/enginetest"
)

func TestTheLimitedUserLearnsADomainsDataCenterOnlyFromThatOnesList(t *testing.T) {
	r := NewRig(t)
	domain, attached := "/storagedomains/"+IDs.Data, "/datacenters/"+IDs.DataCenter+"/storagedomains"
	r.Shows(r.Get(domain), "data_centers/data_center/@id", IDs.DataCenter)
	r.Shows(r.Limited().Get(domain), "data_centers/data_center/@id", "")
	r.Shows(r.Limited().Get(attached), "storage_domain/data_center/@id", IDs.DataCenter)
	r.Limited().Refused(400, "insufficient permissions", "GET "+attached+"/"+IDs.Data, "")
}
