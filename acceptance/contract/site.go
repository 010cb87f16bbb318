package contract

import (
	"crypto/tls"
	"strconv"
	"time"
)

// Site is the engine under test, and what a run may use on it.
type Site struct {
	URL                string // ends in /ovirt-engine/api
	Username, Password string // of an administrator
	Trust              *tls.Config
	// Prefix starts the name of everything that the run makes. It has at most 20 characters.
	Prefix string
	// Setting gives the value of a ZVIRT_LIVE_* variable, as os.Getenv does.
	Setting func(variable string) string
	// Parallel is how many cases run at once; by default 6.
	Parallel int
	// Patience is how long a case waits for one piece of the engine's work; by default 10 minutes.
	Patience time.Duration
}

// setting is a variable that names something of the site, or allows something on it.
type setting string

// The limited user is taken to hold PowerUserRole on the data center of the cluster, and no more.
const (
	cluster       setting = "ZVIRT_LIVE_CLUSTER"
	template      setting = "ZVIRT_LIVE_TEMPLATE"
	storageDomain setting = "ZVIRT_LIVE_STORAGE_DOMAIN"
	vnicProfile   setting = "ZVIRT_LIVE_VNIC_PROFILE"

	guestAgent      setting = "ZVIRT_LIVE_GUEST_AGENT"
	secondCluster   setting = "ZVIRT_LIVE_SECOND_CLUSTER"
	secondDomain    setting = "ZVIRT_LIVE_SECOND_STORAGE_DOMAIN"
	blockDomain     setting = "ZVIRT_LIVE_BLOCK_STORAGE_DOMAIN"
	migration       setting = "ZVIRT_LIVE_MIGRATION"
	limitedUsername setting = "ZVIRT_LIVE_LIMITED_USERNAME"
	limitedPassword setting = "ZVIRT_LIVE_LIMITED_PASSWORD"
	group           setting = "ZVIRT_LIVE_GROUP"
	quotaCluster    setting = "ZVIRT_LIVE_QUOTA_CLUSTER"
	lun             setting = "ZVIRT_LIVE_LUN"
	hostDevice      setting = "ZVIRT_LIVE_HOST_DEVICE"
	upload          setting = "ZVIRT_LIVE_UPLOAD"
	spareHosts      setting = "ZVIRT_LIVE_SPARE_HOSTS"
	spareNFS        setting = "ZVIRT_LIVE_SPARE_NFS"
	spareISCSI      setting = "ZVIRT_LIVE_SPARE_ISCSI"
	// failingSnapshot is a word that, in a VM's name, makes its host refuse live snapshots.
	failingSnapshot setting = "ZVIRT_LIVE_FAILING_SNAPSHOT"
)

func (s Site) value(of setting) string { return s.Setting(string(of)) }

// offers reports whether a setting is neither empty nor false.
func (s Site) offers(wanted setting) bool {
	yes, err := strconv.ParseBool(s.value(wanted))
	return yes || err != nil && s.value(wanted) != ""
}
