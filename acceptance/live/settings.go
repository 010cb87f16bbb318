package live

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
)

// variable is the name of a setting in the environment.
type variable string

const (
	cluster       variable = "ZVIRT_LIVE_CLUSTER"
	template      variable = "ZVIRT_LIVE_TEMPLATE"
	storageDomain variable = "ZVIRT_LIVE_STORAGE_DOMAIN"
	vnicProfile   variable = "ZVIRT_LIVE_VNIC_PROFILE"

	guestAgent      variable = "ZVIRT_LIVE_GUEST_AGENT"
	withSDN         variable = "ZVIRT_LIVE_SDN"
	withOVN         variable = "ZVIRT_OVN_CERT_FILE"
	migration       variable = "ZVIRT_LIVE_MIGRATION"
	upload          variable = "ZVIRT_LIVE_UPLOAD"
	secondCluster   variable = "ZVIRT_LIVE_SECOND_CLUSTER"
	secondDomain    variable = "ZVIRT_LIVE_SECOND_STORAGE_DOMAIN"
	blockDomain     variable = "ZVIRT_LIVE_BLOCK_STORAGE_DOMAIN"
	windowsTemplate variable = "ZVIRT_LIVE_WINDOWS_TEMPLATE"
	limitedUsername variable = "ZVIRT_LIVE_LIMITED_USERNAME"
	limitedPassword variable = "ZVIRT_LIVE_LIMITED_PASSWORD"
	group           variable = "ZVIRT_LIVE_GROUP"
	quotaCluster    variable = "ZVIRT_LIVE_QUOTA_CLUSTER"
	freeLUN         variable = "ZVIRT_LIVE_LUN"
	hostDevice      variable = "ZVIRT_LIVE_HOST_DEVICE"
	tuning          variable = "ZVIRT_LIVE_TUNING"
	spareHosts      variable = "ZVIRT_LIVE_SPARE_HOSTS"
	spareNFS        variable = "ZVIRT_LIVE_SPARE_NFS"
	spareISCSI      variable = "ZVIRT_LIVE_SPARE_ISCSI"
)

func setting(name string) string { return strings.TrimSpace(os.Getenv(name)) }

func (v variable) value() string { return setting(string(v)) }

// isOn reports whether a variable is true, or names something.
func (v variable) isOn() bool {
	yes, err := strconv.ParseBool(cmp.Or(v.value(), "false"))
	return yes || err != nil
}

func checkSettings() error {
	var problems []error
	for _, required := range []struct {
		variable
		of string
	}{
		{cluster, "a cluster"}, {template, "a Linux template that boots"},
		{storageDomain, "a data domain"}, {vnicProfile, "a vNIC profile"},
	} {
		if required.value() == "" {
			problems = append(problems, fmt.Errorf("set %s to the name of %s", required.variable, required.of))
		}
	}
	for _, flag := range []variable{guestAgent, withSDN, migration, upload, tuning} {
		if _, err := strconv.ParseBool(cmp.Or(flag.value(), "false")); err != nil {
			problems = append(problems, fmt.Errorf("%s must be true or false", flag))
		}
	}
	if (limitedUsername.value() == "") != (limitedPassword.value() == "") {
		problems = append(problems, fmt.Errorf("set both %s and %s, or neither", limitedUsername, limitedPassword))
	}
	return errors.Join(problems...)
}

// optIns tell from a case's HCL which variables it needs.
var optIns = map[variable]*regexp.Regexp{
	guestAgent:      regexp.MustCompile(`\bwait_for_ip\b`),
	migration:       regexp.MustCompile(`\blocal\.host2\b`),
	upload:          regexp.MustCompile(`\blocal\.file\b`),
	secondCluster:   regexp.MustCompile(`\blocal\.secondary\b`),
	secondDomain:    regexp.MustCompile(`\blocal\.data2\b`),
	blockDomain:     regexp.MustCompile(`\blocal\.block\b`),
	windowsTemplate: regexp.MustCompile(`\blocal\.windows\b`),
	freeLUN:         regexp.MustCompile(`\blocal\.lun\b`),
	hostDevice:      regexp.MustCompile(`\blocal\.host_device\b`),
	tuning:          regexp.MustCompile(`\b(cpu_pinning|cpu_pinning_policy|numa_nodes|hugepages|instance_type_id)\b|"spice"`),
	spareHosts:      regexp.MustCompile(`\blocal\.spare_host`),
	spareNFS:        regexp.MustCompile(`\blocal\.spare_nfs\b`),
	spareISCSI:      regexp.MustCompile(`\blocal\.spare_target\b`),
	group:           regexp.MustCompile(`\blocal\.group\b`),
}
