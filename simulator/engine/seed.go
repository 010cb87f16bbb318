package engine

import (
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
	QuotaConsumer, TagManager                    string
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
}

func (e *Engine) seed() {
	e.seedRoles()
	dc := e.dataCenters.add(&dataCenter{object: newObject("datacenters", IDs.DataCenter, "Default"), QuotaMode: "disabled"})
	e.seedAccounts(dc)
	e.seedCompute(dc)
	e.seedStorage(dc)
	e.seedNetwork(dc)
	e.seedTemplates()
	e.tags.add(&tag{object: newObject("tags", zeroID, "root")})
}

func (e *Engine) seedRoles() {
	diskWork := []permit{login, createDisk, attachDisk, editDiskProperties, deleteDisk}
	vmWork := []permit{editVMProperties, deleteVM, operateVM, changeVMCD, configureVMNetwork, configureVMStorage, manipulateVMSnapshots, manipulatePermissions}
	add := func(id, name string, seesChildren bool, permits ...permit) *role {
		return e.roles.add(&role{object: newObject("roles", id, name), permits: permits, seesChildren: seesChildren})
	}
	add(IDs.SuperUser, "SuperUser", true).Administrative = true
	add(IDs.TagManager, "TagManager", false, login, tagManagement).Administrative = true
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

func (e *Engine) seedAccounts(dc *dataCenter) {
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
	e.grant(dev, IDs.PowerUser, dc)
}

// publish gives everyone a role on an entity.
func (e *Engine) publish(roleID string, target entity) {
	e.grant(e.principals[IDs.Everyone], roleID, target)
}

func (e *Engine) seedCompute(dc *dataCenter) {
	addCluster := func(id, name string) *cluster {
		return e.clusters.add(&cluster{object: newObject("clusters", id, name), dataCenter: dc, cpuProfile: newObject("cpuprofiles", "7b"+id[2:], name)})
	}
	primary, secondary := addCluster(IDs.Cluster, "Default"), addCluster(IDs.SecondaryCluster, "Secondary")
	e.hosts.add(&host{object: newObject("hosts", IDs.Host1, "host-01.example.com"), cluster: primary})
	e.hosts.add(&host{object: newObject("hosts", IDs.Host2, "host-02.example.com"), cluster: primary})
	e.hosts.add(&host{object: newObject("hosts", IDs.SecondaryHost, "host-03.example.com"), cluster: secondary})
	e.instanceTypes.add(&instanceType{newObject("instancetypes", IDs.SmallInstanceType, "Small"), 2 * gib, 1})
	defaultQuota := e.quotas.add(newQuota(dc, IDs.DefaultQuota, "Default"))
	defaultQuota.complete()
	e.publish(IDs.QuotaConsumer, defaultQuota)
}

func (e *Engine) seedStorage(dc *dataCenter) {
	for id, name := range map[string]string{IDs.Data: "data", IDs.Data2: "data2", IDs.Block: "block"} {
		d := e.domains.add(&domain{object: newObject("storagedomains", id, name), dataCenter: dc, block: id == IDs.Block})
		d.profiles = []*diskProfile{e.diskProfiles.add(&diskProfile{object: newObject("diskprofiles", "7d"+id[2:], name), domain: d})}
		e.publish(IDs.DiskProfileUser, d.profiles[0])
	}
	store := e.seedDisk("5f000000-0000-4000-8000-0000000000d0", "OVF_STORE", 128*mib)
	store.Format, store.Sparse, store.Shareable, store.ContentType = "raw", false, true, "ovf_store"
}

func (e *Engine) seedDisk(id, alias string, size int64) *disk {
	d := e.newDisk(id, alias)
	d.Size, d.Format, d.domain = size, "cow", e.domains[IDs.Data]
	d.profile = d.domain.profiles[0]
	return e.disks.add(d)
}

func (e *Engine) seedNetwork(dc *dataCenter) {
	e.networkFilters.add(&networkFilter{newObject("networkfilters", IDs.NoMACSpoofing, "vdsm-no-mac-spoofing")})
	e.networkFilters.add(&networkFilter{newObject("networkfilters", "5e000000-0000-4000-8000-000000000003", "clean-traffic")})
	e.providers.add(&provider{newObject("openstacknetworkproviders", IDs.SDNProvider, "ovirt-provider-ovn")})
	n := e.networks.add(newNetwork(IDs.Network, "ovirtmgmt", dc))
	for _, cl := range e.clusters {
		cl.networks = []*clusterNetwork{cl.newAttachment(n, true, "display", "migration", "management", "default_route")}
	}
	e.addPublicProfile(e.newProfile(IDs.VNICProfile, n.Name, n))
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
