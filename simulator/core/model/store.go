package model

// Where the services are.
const (
	APIPath   = "/ovirt-engine/api"
	ImagePath = "/images/"
)

// Store is all that an engine holds. It has no lock of its own: the server's guards it.
type Store struct {
	// Compute
	VMs            Table[*VM]
	Templates      Table[*Template]
	AffinityGroups Table[*AffinityGroup]
	Labels         Table[*Label]
	Pools          Table[*Pool]
	CPUProfiles    Table[*CPUProfile]
	InstanceTypes  Table[*InstanceType]
	Guests         map[string]*Guest // by the name of a VM, or a pattern
	PowerHistory   []PowerEvent
	MACs           map[string]*VM
	lastMAC        int

	// Storage
	Disks        Table[*Disk]
	DiskProfiles Table[*DiskProfile]
	Transfers    Table[*Transfer]

	// Network
	Networks       Table[*Network]
	VNICProfiles   Table[*VNICProfile]
	NetworkFilters Table[*NetworkFilter]
	Providers      Table[*Provider]
	SDN            SDN

	// Access
	Accounts   map[string]*Account // by user name
	Directory  Table[*Principal]   // the users and groups that exist, registered or not
	Principals Table[*Principal]
	Roles      Table[*Role]
	Grants     map[string][]*Permission // by the id of their object
	Quotas     Table[*Quota]
	Tags       Table[*Tag]

	// Site
	DataCenters      Table[*DataCenter]
	Clusters         Table[*Cluster]
	Hosts            Table[*Host]
	RemovedHosts     map[string]*Host // by address: the machines keep their wiring
	StorageDomains   Table[*StorageDomain]
	MACPools         Table[*MACPool]
	Volumes          []*Volume // what lies on the storage servers
	QoSs             Table[*QoS]
	AutoHostNetworks bool // hosts take each network that their cluster gets

	// What calls leave behind
	Jobs   Table[*Job]
	Events []*Event
}

// NewStore returns an empty store.
func NewStore() *Store {
	return &Store{
		Guests: map[string]*Guest{}, MACs: map[string]*VM{}, Grants: map[string][]*Permission{}, RemovedHosts: map[string]*Host{},
	}
}
