package engine

import (
	"fmt"
	"slices"

	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/provision"
	"terraform-provider-zvirt/simulator/site"
)

// seeder fills a store with the objects that an engine starts with.
type seeder struct{ *model.Store }

func (s seeder) seed(config Config) {
	s.seedRoles()
	s.seedAccounts(config)
	s.seedShared()
	s.seedTemplate(model.ZeroID, "Blank", blank)
	if config.Empty {
		return
	}
	dc := s.seedDataCenter(IDs.DataCenter, "Default", IDs.DefaultQuota, IDs.Network, IDs.VNICProfile)
	s.seedHost(IDs.Host1, "host-01.example.com", s.seedCluster(IDs.Cluster, "Default", dc))
	s.seedHost(IDs.Host2, "host-02.example.com", s.Clusters[IDs.Cluster])
	s.seedHost(IDs.SecondaryHost, "host-03.example.com", s.seedCluster(IDs.SecondaryCluster, "Secondary", dc))
	s.seedDomain(IDs.Data, "data", dc, export("data"))
	s.seedDomain(IDs.Data2, "data2", dc, export("data2"))
	s.seedDomain(IDs.Block, "block", dc, &model.Volume{
		Type: "iscsi", GroupID: "5d000000-0000-4000-8000-0000000000b1", LUNs: []model.LUN{{ID: IDs.DomainLUN, Target: model.NearTarget}},
	})
	store := s.seedDisk("5f000000-0000-4000-8000-0000000000d0", "OVF_STORE", 128*model.MiB)
	store.Format, store.Sparse, store.Shareable, store.ContentType = "raw", false, true, "ovf_store"
	site.PutOnHosts(s.Store, s.Networks[IDs.Network])
	s.seedTemplates()
	s.Grant(s.Principals[IDs.Dev], IDs.PowerUser, dc)
	if config.SecondDataCenter {
		s.seedRemote()
	}
}

func (s seeder) seedRemote() {
	dc := s.seedDataCenter(IDs.RemoteDataCenter, "Remote", IDs.RemoteQuota, IDs.RemoteNetwork, IDs.RemoteVNICProfile)
	dc.QuotaMode = "enabled"
	s.seedHost(IDs.RemoteHost, "host-04.example.com", s.seedCluster(IDs.RemoteCluster, "Remote", dc))
	s.seedDomain(IDs.RemoteDomain, "remote", dc, export("remote"))
	site.PutOnHosts(s.Store, s.Networks[IDs.RemoteNetwork])
}

func (s seeder) seedRoles() {
	diskWork := []model.Permit{model.Login, model.CreateDisk, model.AttachDisk, model.EditDiskProperties, model.DeleteDisk}
	vmWork := []model.Permit{
		model.EditVMProperties, model.DeleteVM, model.OperateVM, model.ChangeVMCD,
		model.ConfigureVMNetwork, model.ConfigureVMStorage, model.ManipulateVMSnapshots, model.ManipulatePermissions,
	}
	add := func(id, name string, seesChildren bool, permits ...model.Permit) *model.Role {
		return s.Roles.Add(&model.Role{Object: model.NewObject("roles", id, name), Permits: permits, SeesChildren: seesChildren})
	}
	add(IDs.SuperUser, "SuperUser", true).Administrative = true
	add(IDs.TagManager, "TagManager", false, model.Login, model.TagManagement).Administrative = true
	add(IDs.NetworkAdmin, "NetworkAdmin", true, model.Login, model.ConfigureVMNetwork).Administrative = true
	add(IDs.UserRole, "UserRole", true, model.Login, model.OperateVM, model.ChangeVMCD)
	add(IDs.PowerUser, "PowerUserRole", false, model.Login, model.CreateVM, model.CreateDisk, model.CreateTemplate)
	add(IDs.UserVMManager, "UserVmManager", true, slices.Concat(vmWork, diskWork, []model.Permit{model.CreateVM})...)
	add(IDs.VMCreator, "VmCreator", false, model.Login, model.CreateVM, model.CreateDisk)
	add(IDs.DiskOperator, "DiskOperator", true, diskWork...)
	add(IDs.DiskCreator, "DiskCreator", false, model.Login, model.CreateDisk)
	add(IDs.DiskProfileUser, "DiskProfileUser", false, model.AttachDiskProfile)
	add(IDs.TemplateOwner, "TemplateOwner", true, model.Login, model.EditTemplateProperties, model.DeleteTemplate, model.CreateVM)
	add(IDs.TemplateUser, "UserTemplateBasedVm", true, model.CreateVM)
	add(IDs.VNICProfileUser, "VnicProfileUser", true, model.ConfigureVMNetwork)
	add(IDs.QuotaConsumer, "QuotaConsumer", true, model.ConsumeQuota)
}

func (s seeder) seedAccounts(config Config) {
	entry := func(kind, id, name string, groups ...*model.Principal) *model.Principal {
		return s.Directory.Add(&model.Principal{Object: model.NewObject(kind+"s", id, name), Kind: kind, Groups: groups})
	}
	s.Principals.Add(entry("group", IDs.Everyone, "Everyone"))
	developers := s.Principals.Add(entry("group", IDs.Developers, "developers"))
	admin := s.Principals.Add(entry("user", IDs.Admin, "admin"))
	dev := s.Principals.Add(entry("user", IDs.Dev, "dev", developers))
	// These are in the directory only, until someone registers them.
	entry("user", "6a000000-0000-4000-8000-000000000004", "operator")
	entry("group", "6a000000-0000-4000-8000-000000000005", "operators")
	s.Accounts = map[string]*model.Account{
		model.AdminUsername:   {Username: model.AdminUsername, Password: config.AdminPassword, User: admin},
		model.LimitedUsername: {Username: model.LimitedUsername, Password: config.LimitedPassword, User: dev},
	}
	s.Accounts[model.RealmUsername] = &model.Account{Username: model.RealmUsername, Password: config.LimitedPassword, User: dev}
	s.Grant(admin, IDs.SuperUser, model.System)
}

// seedShared adds what belongs to no data center.
func (s seeder) seedShared() {
	s.MACPools.Add(&model.MACPool{
		Object: model.NewObject("macpools", IDs.MACPool, "Default"),
		Ranges: []model.MACRange{{From: "56:6f:59:00:00:00", To: "56:6f:59:ff:ff:ff"}},
	})
	s.Tags.Add(&model.Tag{Object: model.NewObject("tags", model.ZeroID, "root")})
	small := model.NewObject("instancetypes", IDs.SmallInstanceType, "Small")
	s.InstanceTypes.Add(&model.InstanceType{Object: small, Memory: 2 * model.GiB, Sockets: 1})
	s.Providers.Add(&model.Provider{Object: model.NewObject("openstacknetworkproviders", IDs.SDNProvider, "ovirt-provider-ovn")})
	addFilter := func(id, name, major, minor string) {
		s.NetworkFilters.Add(&model.NetworkFilter{Object: model.NewObject("networkfilters", id, name), Major: major, Minor: minor})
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

func (s seeder) seedDataCenter(id, name, quotaID, networkID, profileID string) *model.DataCenter {
	dc := s.AddDataCenter(id, name, quotaID)
	provision.AddManagementNetwork(s.Store, dc, networkID, profileID)
	return dc
}

func (s seeder) seedCluster(id, name string, dc *model.DataCenter) *model.Cluster {
	cl := s.NewCluster(id, name, dc)
	cl.CPUType, cl.BIOSType = model.HostCPUType, model.DefaultBIOS
	return s.AddCluster(cl, "7b"+id[2:])
}

func (s seeder) seedHost(id, name string, cl *model.Cluster) {
	s.Hosts.Add(model.NewHost(id, name, cl))
}

func export(name string) *model.Volume {
	return &model.Volume{Type: "nfs", Address: "nfs.example.com", Root: "/exports/" + name}
}

func (s seeder) seedDomain(id, name string, dc *model.DataCenter, on *model.Volume) {
	on.DomainID = id
	d := s.AddDomain(name, on, "7d"+id[2:])
	d.Master, d.DataCenter, d.Status = s.DomainsOf(dc) == nil, dc, model.Active
}

func (s seeder) seedDisk(id, alias string, size int64) *model.Disk {
	d := model.NewDisk(id, alias)
	d.Size, d.Format, d.Domain = size, "cow", s.StorageDomains[IDs.Data]
	d.Profile, d.Quota = d.Domain.Profiles[0], s.Quotas[IDs.DefaultQuota]
	return s.Disks.Add(d)
}

var blank = model.Settings{
	Sockets: 1, Memory: model.GiB, GuaranteedMemory: model.GiB, Devices: model.Devices{VirtioSCSI: true, RNG: "urandom"},
	LiveSettings: model.LiveSettings{Affinity: "migratable", OSType: "other", MigrationDowntime: -1},
	BootSettings: model.BootSettings{
		Cores: 1, Threads: 1, MaximumMemory: 4 * model.GiB, Ballooning: true, IOThreads: 1, BootOrder: []string{"hd"},
		Type: "server", ResumeBehaviour: "auto_resume", MultiQueues: true, DisplayType: "vnc", Monitors: 1, PinningPolicy: "none",
	},
}

func (s seeder) seedTemplates() {

	linux := blank
	linux.OSType, linux.BIOSType, linux.TimeZone = "rhel_8x64", model.DefaultBIOS, "Etc/GMT"
	s.equip(s.seedTemplate(IDs.Linux, "linux", linux), s.seedDisk(IDs.LinuxDisk, "boot", 10*model.GiB), s.VNICProfiles[IDs.VNICProfile])

	windows := linux
	windows.OSType, windows.TimeZone = "windows_2019x64", "GMT Standard Time"
	windows.Sockets, windows.Memory, windows.GuaranteedMemory, windows.MaximumMemory = 2, 4*model.GiB, 4*model.GiB, 16*model.GiB
	s.equip(s.seedTemplate(IDs.Windows, "windows", windows), s.seedDisk(IDs.WindowsDisk, "boot", 40*model.GiB), nil)
}

func (s seeder) seedTemplate(id, name string, config model.Settings) *model.Template {
	t := model.NewTemplate(id, name, config)
	s.Publish(IDs.TemplateUser, s.Templates.Add(t))
	return t
}

func (s seeder) equip(t *model.Template, boot *model.Disk, profile *model.VNICProfile) {
	n := model.NewNIC(&t.Machine)
	n.Name, n.Profile = "nic1", profile
	t.Cluster, t.NICs = s.Clusters[IDs.Cluster], []*model.NIC{n}
	model.Attach(&t.Machine, nil, boot, model.AttachmentSettings{Active: true, Bootable: true, Interface: "virtio_scsi"})
}
