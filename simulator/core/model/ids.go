package model

// Inventory names the objects that an engine starts with.
type Inventory struct {
	DataCenter, DefaultQuota                     string
	Cluster, SecondaryCluster                    string
	Host1, Host2, SecondaryHost                  string
	Data, Data2, Block                           string // storage domains
	Network, VNICProfile, NoMACSpoofing          string
	MACPool                                      string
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

	// Every host sees FreeLUN and DomainLUN, which is a part of Block. It sees FarLUN after a login to FarTarget.
	// A request without a host makes a direct LUN of any id.
	FreeLUN, DomainLUN, FarLUN, FarTarget string
	// Nothing uses SpareLUNs, which are behind SpareTarget, or FibreLUN.
	SpareTarget, FibreLUN string
	SpareLUNs             [3]string
}

// IDs are the same at every start. Those of roles are the real engine's.
var IDs = Inventory{
	DataCenter:       "5a000000-0000-4000-8000-000000000001",
	DefaultQuota:     "5a000000-0000-4000-8000-000000000002",
	Cluster:          "5b000000-0000-4000-8000-000000000001",
	SecondaryCluster: "5b000000-0000-4000-8000-000000000002",
	Host1:            "5c000000-0000-4000-8000-000000000001",
	Host2:            "5c000000-0000-4000-8000-000000000002",
	SecondaryHost:    "5c000000-0000-4000-8000-000000000003",

	Data:  "5d000000-0000-4000-8000-000000000001",
	Data2: "5d000000-0000-4000-8000-000000000002",
	Block: "5d000000-0000-4000-8000-000000000003",

	Network:       "00000000-0000-0000-0000-000000000009",
	VNICProfile:   "0000000a-000a-000a-000a-000000000398",
	NoMACSpoofing: "5e000000-0000-4000-8000-000000000001",
	MACPool:       "58ca604b-017d-0374-0220-00000000014e",
	SDNProvider:   "5e000000-0000-4000-8000-000000000002",

	Blank:             ZeroID,
	Linux:             "5f000000-0000-4000-8000-000000000001",
	Windows:           "5f000000-0000-4000-8000-000000000002",
	LinuxDisk:         "5f000000-0000-4000-8000-0000000000d1",
	WindowsDisk:       "5f000000-0000-4000-8000-0000000000d2",
	SmallInstanceType: "00000005-0005-0005-0005-0000000000a1",

	Admin:      "6a000000-0000-4000-8000-000000000001",
	Dev:        "6a000000-0000-4000-8000-000000000002",
	Developers: "6a000000-0000-4000-8000-000000000003",
	Everyone:   "eee00000-0000-0000-0000-123456789eee",

	SuperUser:       "00000000-0000-0000-0000-000000000001",
	UserRole:        "00000000-0000-0000-0001-000000000001",
	PowerUser:       "00000000-0000-0000-0001-000000000002",
	UserVMManager:   "def00006-0000-0000-0000-def000000006",
	VMCreator:       "def0000a-0000-0000-0000-def00000000d",
	DiskOperator:    "def0000a-0000-0000-0000-def00000000b",
	DiskCreator:     "def0000a-0000-0000-0000-def00000000c",
	DiskProfileUser: "def00020-0000-0000-0000-abc000000010",
	TemplateOwner:   "def0000a-0000-0000-0000-def00000000f",
	TemplateUser:    "def00009-0000-0000-0000-def000000009",
	VNICProfileUser: "def0000a-0000-0000-0000-def000000010",
	QuotaConsumer:   "def0000a-0000-0000-0000-def00000000a",
	TagManager:      "def00011-0000-0000-0000-def000000013",
	NetworkAdmin:    "def00005-0000-0000-0000-def000000005",

	RemoteDataCenter:  "5a000000-0000-4000-8000-000000000003",
	RemoteQuota:       "5a000000-0000-4000-8000-000000000004",
	RemoteCluster:     "5b000000-0000-4000-8000-000000000003",
	RemoteHost:        "5c000000-0000-4000-8000-000000000004",
	RemoteDomain:      "5d000000-0000-4000-8000-000000000004",
	RemoteNetwork:     "5e000000-0000-4000-8000-0000000000a1",
	RemoteVNICProfile: "5e000000-0000-4000-8000-0000000000a2",

	FreeLUN:   "360014050000000000000000000000004",
	DomainLUN: "360014050000000000000000000000001",
	FarLUN:    "360014050000000000000000000000011",
	FarTarget: "iqn.2026-01.com.example:far",

	SpareTarget: "iqn.2026-01.com.example:spare",
	FibreLUN:    "360014050000000000000000000000031",
	SpareLUNs: [3]string{
		"360014050000000000000000000000021", "360014050000000000000000000000022", "360014050000000000000000000000023",
	},
}
