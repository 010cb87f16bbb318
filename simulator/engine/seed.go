package engine

import (
	"fmt"
	"slices"
	"time"
)

// Inventory names the objects that an engine starts with.
type Inventory struct {
	DataCenter, DefaultQuota                     string
	Cluster, SecondaryCluster                    string
	Host1, Host2, SecondaryHost                  string
	Data, Data2, Block                           string // storage domains
	Network, VNICProfile, NoMACSpoofing          string
	SDNProvider                                  string
	Blank, Linux, Windows                        string // templates
	LinuxDisk, WindowsDisk                       string
	SmallInstanceType                            string
	Admin, Dev, Developers, Everyone             string // users and groups
	SuperUser, UserRole, PowerUser               string // roles, from here on
	UserVMManager, VMCreator                     string
	DiskOperator, DiskCreator, DiskProfileUser   string
	TemplateOwner, TemplateUser, VNICProfileUser string
	QuotaConsumer, TagManager, NetworkAdmin      string

	// These exist only with a second data center.
	RemoteDataCenter, RemoteQuota, RemoteCluster, RemoteHost string
	RemoteDomain, RemoteNetwork, RemoteVNICProfile           string

	// FreeLUN can be made a direct LUN disk. So can any other id.
	FreeLUN string
}

// IDs are the same at every start. Those of roles are the real engine's.
var IDs = Inventory{
	DataCenter: "5a000000-0000-4000-8000-000000000001", DefaultQuota: "5a000000-0000-4000-8000-000000000002",
	Cluster: "5b000000-0000-4000-8000-000000000001", SecondaryCluster: "5b000000-0000-4000-8000-000000000002",
	Host1: "5c000000-0000-4000-8000-000000000001", Host2: "5c000000-0000-4000-8000-000000000002", SecondaryHost: "5c000000-0000-4000-8000-000000000003",
	Data: "5d000000-0000-4000-8000-000000000001", Data2: "5d000000-0000-4000-8000-000000000002", Block: "5d000000-0000-4000-8000-000000000003",
	Network: "00000000-0000-0000-0000-000000000009", VNICProfile: "0000000a-000a-000a-000a-000000000398",
	NoMACSpoofing: "5e000000-0000-4000-8000-000000000001", SDNProvider: "5e000000-0000-4000-8000-000000000002",
	Blank: zeroID, Linux: "5f000000-0000-4000-8000-000000000001", Windows: "5f000000-0000-4000-8000-000000000002",
	LinuxDisk: "5f000000-0000-4000-8000-0000000000d1", WindowsDisk: "5f000000-0000-4000-8000-0000000000d2",
	SmallInstanceType: "00000005-0005-0005-0005-0000000000a1",
	Admin:             "6a000000-0000-4000-8000-000000000001", Dev: "6a000000-0000-4000-8000-000000000002",
	Developers: "6a000000-0000-4000-8000-000000000003", Everyone: "eee00000-0000-0000-0000-123456789eee",
	SuperUser: "00000000-0000-0000-0000-000000000001", UserRole: "00000000-0000-0000-0001-000000000001", PowerUser: "00000000-0000-0000-0001-000000000002",
	UserVMManager: "def00006-0000-0000-0000-def000000006", VMCreator: "def0000a-0000-0000-0000-def00000000d",
	DiskOperator: "def0000a-0000-0000-0000-def00000000b", DiskCreator: "def0000a-0000-0000-0000-def00000000c", DiskProfileUser: "def00020-0000-0000-0000-abc000000010",
	TemplateOwner: "def0000a-0000-0000-0000-def00000000f", TemplateUser: "def00009-0000-0000-0000-def000000009", VNICProfileUser: "def0000a-0000-0000-0000-def000000010",
	QuotaConsumer: "def0000a-0000-0000-0000-def00000000a", TagManager: "def00011-0000-0000-0000-def000000013",
	NetworkAdmin: "def00005-0000-0000-0000-def000000005",

	RemoteDataCenter: "5a000000-0000-4000-8000-000000000003", RemoteQuota: "5a000000-0000-4000-8000-000000000004",
	RemoteCluster: "5b000000-0000-4000-8000-000000000003", RemoteHost: "5c000000-0000-4000-8000-000000000004",
	RemoteDomain: "5d000000-0000-4000-8000-000000000004", RemoteNetwork: "5e000000-0000-4000-8000-0000000000a1",
	RemoteVNICProfile: "5e000000-0000-4000-8000-0000000000a2",

	FreeLUN: "360014050000000000000000000000004",
}

func (e *Engine) seed() {
	e.seedRoles()
	e.seedAccounts()
	dc := e.seedDataCenter(IDs.DataCenter, "Default", IDs.DefaultQuota)
	e.seedShared()
	e.seedHost(IDs.Host1, "host-01.example.com", e.seedCluster(IDs.Cluster, "Default", dc))
	e.seedHost(IDs.Host2, "host-02.example.com", e.clusters[IDs.Cluster])
	e.seedHost(IDs.SecondaryHost, "host-03.example.com", e.seedCluster(IDs.SecondaryCluster, "Secondary", dc))
	e.seedDomain(IDs.Data, "data", dc)
	e.seedDomain(IDs.Data2, "data2", dc)
	e.seedDomain(IDs.Block, "block", dc).block = true
	store := e.seedDisk("5f000000-0000-4000-8000-0000000000d0", "OVF_STORE", 128*mib)
	store.Format, store.Sparse, store.Shareable, store.ContentType = "raw", false, true, "ovf_store"
	e.seedManagement(IDs.Network, IDs.VNICProfile, dc)
	e.seedTemplates()
	e.grant(e.principals[IDs.Dev], IDs.PowerUser, dc)
	if e.config.SecondDataCenter {
		e.seedRemote()
	}
}

func (e *Engine) seedRemote() {
	dc := e.seedDataCenter(IDs.RemoteDataCenter, "Remote", IDs.RemoteQuota)
	dc.QuotaMode = "enabled"
	e.seedHost(IDs.RemoteHost, "host-04.example.com", e.seedCluster(IDs.RemoteCluster, "Remote", dc))
	e.seedDomain(IDs.RemoteDomain, "remote", dc)
	e.seedManagement(IDs.RemoteNetwork, IDs.RemoteVNICProfile, dc)
}

func (e *Engine) seedRoles() {
	diskWork := []permit{login, createDisk, attachDisk, editDiskProperties, deleteDisk}
	vmWork := []permit{editVMProperties, deleteVM, operateVM, changeVMCD, configureVMNetwork, configureVMStorage, manipulateVMSnapshots, manipulatePermissions}
	add := func(id, name string, seesChildren bool, permits ...permit) *role {
		return e.roles.add(&role{object: newObject("roles", id, name), permits: permits, seesChildren: seesChildren})
	}
	add(IDs.SuperUser, "SuperUser", true).Administrative = true
	add(IDs.TagManager, "TagManager", false, login, tagManagement).Administrative = true
	add(IDs.NetworkAdmin, "NetworkAdmin", true, login, configureVMNetwork).Administrative = true
	add(IDs.UserRole, "UserRole", true, login, operateVM, changeVMCD)
	add(IDs.PowerUser, "PowerUserRole", false, login, createVM, createDisk, createTemplate)
	add(IDs.UserVMManager, "UserVmManager", true, slices.Concat(vmWork, diskWork, []permit{createVM})...)
	add(IDs.VMCreator, "VmCreator", false, login, createVM, createDisk)
	add(IDs.DiskOperator, "DiskOperator", true, diskWork...)
	add(IDs.DiskCreator, "DiskCreator", false, login, createDisk)
	add(IDs.DiskProfileUser, "DiskProfileUser", false, attachDiskProfile)
	add(IDs.TemplateOwner, "TemplateOwner", true, login, editTemplateProperties, deleteTemplate, createVM)
	add(IDs.TemplateUser, "UserTemplateBasedVm", true, createVM)
	add(IDs.VNICProfileUser, "VnicProfileUser", true, configureVMNetwork)
	add(IDs.QuotaConsumer, "QuotaConsumer", true, consumeQuota)
}

func (e *Engine) seedAccounts() {
	entry := func(kind, id, name string, groups ...*principal) *principal {
		return e.directory.add(&principal{newObject(kind+"s", id, name), kind, groups})
	}
	e.principals.add(entry("group", IDs.Everyone, "Everyone"))
	developers := e.principals.add(entry("group", IDs.Developers, "developers"))
	admin := e.principals.add(entry("user", IDs.Admin, "admin"))
	dev := e.principals.add(entry("user", IDs.Dev, "dev", developers))
	// These are in the directory only, until someone registers them.
	entry("user", "6a000000-0000-4000-8000-000000000004", "operator")
	entry("group", "6a000000-0000-4000-8000-000000000005", "operators")
	e.accounts = map[string]*account{
		AdminUsername:   {username: AdminUsername, password: e.config.AdminPassword, user: admin},
		LimitedUsername: {username: LimitedUsername, password: e.config.LimitedPassword, user: dev},
	}
	e.accounts[RealmUsername] = &account{username: RealmUsername, password: e.config.LimitedPassword, user: dev}
	e.grant(admin, IDs.SuperUser, system)
}

// publish gives everyone a role on an entity.
func (e *Engine) publish(roleID string, target entity) {
	e.grant(e.principals[IDs.Everyone], roleID, target)
}

// seedShared adds what belongs to no data center.
func (e *Engine) seedShared() {
	e.tags.add(&tag{object: newObject("tags", zeroID, "root")})
	e.instanceTypes.add(&instanceType{newObject("instancetypes", IDs.SmallInstanceType, "Small"), 2 * gib, 1})
	e.providers.add(&provider{newObject("openstacknetworkproviders", IDs.SDNProvider, "ovirt-provider-ovn")})
	addFilter := func(id, name, major, minor string) {
		e.networkFilters.add(&networkFilter{newObject("networkfilters", id, name), major, minor})
	}
	addFilter(IDs.NoMACSpoofing, "vdsm-no-mac-spoofing", "3", "2")
	addFilter("5e000000-0000-4000-8000-000000000020", "clean-traffic-gateway", "4", "2")
	for i, name := range []string{
		"clean-traffic", "allow-arp", "allow-dhcp", "allow-incoming-ipv4", "allow-ipv4", "no-arp-ip-spoofing",
		"no-arp-mac-spoofing", "no-arp-spoofing", "no-ip-multicast", "no-ip-spoofing", "no-mac-broadcast",
		"no-mac-spoofing", "no-other-l2-traffic", "no-other-rarp-traffic", "qemu-announce-self",
		"qemu-announce-self-rarp",
	} {
		addFilter(fmt.Sprintf("5e000000-0000-4000-8000-%012d", 3+i), name, "3", "6")
	}
}

func (e *Engine) seedDataCenter(id, name, quotaID string) *dataCenter {
	dc := e.dataCenters.add(&dataCenter{object: newObject("datacenters", id, name), QuotaMode: "disabled"})
	dc.defaultQuota = e.quotas.add(newQuota(dc, quotaID, "Default"))
	dc.defaultQuota.complete()
	e.publish(IDs.QuotaConsumer, dc.defaultQuota)
	return dc
}

func (e *Engine) seedCluster(id, name string, dc *dataCenter) *cluster {
	cpuProfile := newObject("cpuprofiles", "7b"+id[2:], name)
	return e.clusters.add(&cluster{object: newObject("clusters", id, name), dataCenter: dc, cpuProfile: cpuProfile})
}

func (e *Engine) seedHost(id, name string, cl *cluster) {
	h := e.hosts.add(&host{object: newObject("hosts", id, name), cluster: cl})
	for i := range hostNICCount {
		h.nics = append(h.nics, h.newNIC(fmt.Sprint("eth", i), nil))
	}
}

func (e *Engine) seedDomain(id, name string, dc *dataCenter) *domain {
	d := e.domains.add(&domain{object: newObject("storagedomains", id, name), dataCenter: dc})
	profile := e.diskProfiles.add(&diskProfile{object: newObject("diskprofiles", "7d"+id[2:], name), domain: d})
	d.profiles = []*diskProfile{profile}
	e.publish(IDs.DiskProfileUser, profile)
	return d
}

func (e *Engine) seedDisk(id, alias string, size int64) *disk {
	d := e.newDisk(id, alias)
	d.Size, d.Format, d.domain = size, "cow", e.domains[IDs.Data]
	d.profile, d.quota = d.domain.profiles[0], e.quotas[IDs.DefaultQuota]
	return e.disks.add(d)
}

func (e *Engine) seedManagement(id, profileID string, dc *dataCenter) {
	n := e.networks.add(newNetwork(id, "ovirtmgmt", dc))
	n.management = true
	for _, cl := range e.clustersOf(dc) {
		cl.networks = []*clusterNetwork{cl.newAttachment(n, true, "display", "migration", "management", "default_route")}
	}
	e.spread(n)
	e.addPublicProfile(e.newProfile(profileID, n.Name, n))
}

func (e *Engine) seedTemplates() {
	blank := Settings{
		Sockets: 1, Memory: gib, GuaranteedMemory: gib, Devices: Devices{VirtioSCSI: true},
		LiveSettings: LiveSettings{Affinity: "migratable", OSType: "other", MigrationDowntime: -1},
		BootSettings: BootSettings{
			Cores: 1, Threads: 1, MaximumMemory: 4 * gib, Ballooning: true, IOThreads: 1, BootOrder: []string{"hd"},
			Type: "server", ResumeBehaviour: "auto_resume", MultiQueues: true, DisplayType: "vnc", Monitors: 1,
		},
	}
	e.seedTemplate(zeroID, "Blank", blank)

	linux := blank
	linux.OSType, linux.BIOSType, linux.TimeZone = "rhel_8x64", defaultBIOS, "Etc/GMT"
	e.equip(e.seedTemplate(IDs.Linux, "linux", linux), e.seedDisk(IDs.LinuxDisk, "boot", 10*gib), e.vnicProfiles[IDs.VNICProfile])

	windows := linux
	windows.OSType, windows.TimeZone = "windows_2019x64", "GMT Standard Time"
	windows.Sockets, windows.Memory, windows.GuaranteedMemory, windows.MaximumMemory = 2, 4*gib, 4*gib, 16*gib
	e.equip(e.seedTemplate(IDs.Windows, "windows", windows), e.seedDisk(IDs.WindowsDisk, "boot", 40*gib), nil)
}

func (e *Engine) seedTemplate(id, name string, config Settings) *template {
	t := newTemplate(id, name, config)
	e.publish(IDs.TemplateUser, e.templates.add(t))
	return t
}

func newTemplate(id, name string, config Settings) *template {
	t := &template{version: 1, versionName: "base version", status: ready}
	t.first, t.machine = t, machine{object: newObject("templates", id, name), kind: "template", config: config, created: timestamp(time.Now())}
	return t
}

func (e *Engine) equip(t *template, boot *disk, profile *vnicProfile) {
	n := newNIC(&t.machine)
	n.Name, n.profile = "nic1", profile
	t.cluster, t.nics = e.clusters[IDs.Cluster], []*nic{n}
	link(&t.machine, nil, boot, AttachmentSettings{Active: true, Bootable: true, Interface: "virtio_scsi"})
}
