package vm

import (
	"context"
	"net/netip"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/schema"
)

// Facts is what the data sources tell of a VM.
type Facts struct {
	lookup.Key
	ClusterID, TemplateID, HostID   schema.String
	Description, Comment, OSType    schema.String
	Status, PowerState              schema.String
	Memory, Sockets, Cores, Threads schema.Int
}

func (f *Facts) attributes() schema.Fields {
	return schema.Fields{
		schema.Attr(&f.TemplateID, "template_id", "The template that the VM was made from.", schema.Computed),
		schema.Attr(&f.HostID, "host_id", "The host that the VM runs on.", schema.Computed),
		schema.Attr(&f.Description, "description", "The description.", schema.Computed),
		schema.Attr(&f.Comment, "comment", "The comment.", schema.Computed),
		schema.Attr(&f.OSType, "os_type", "The guest's system.", schema.Computed),
		schema.Attr(&f.Status, "status", "The engine's status.", schema.Computed),
		schema.Attr(&f.PowerState, "power_state", "`up` or `down`.", schema.Computed),
		schema.Attr(&f.Memory, "memory", "The memory in bytes.", schema.Computed),
		schema.Attr(&f.Sockets, "cpu_sockets", "The number of CPU sockets.", schema.Computed),
		schema.Attr(&f.Cores, "cpu_cores", "The cores in each socket.", schema.Computed),
		schema.Attr(&f.Threads, "cpu_threads", "The threads in each core.", schema.Computed),
	}
}

func factsOf(vm *compute.VM) Facts {
	m := fromEngine(vm.Settings)
	observeRun(&m, vm)
	observeOrigin(&m, vm, Model{})
	return Facts{
		Key: lookup.KeyOf(vm.ID, m.Name.Get()), ClusterID: m.ClusterID, TemplateID: m.TemplateID, HostID: m.HostID,
		Description: m.Description, Comment: m.Comment, OSType: m.OSType, Status: m.Status, PowerState: m.PowerState,
		Memory: m.Memory, Sockets: m.Sockets, Cores: m.Cores, Threads: m.Threads,
	}
}

// Details is data "zvirt_vm".
type Details struct {
	Facts
	DataCenterID schema.String
	IPAddresses  schema.List[string]
	NICs         schema.Map[NICFacts]
	DiskIDs      schema.Set[string]

	IPv4Address, IPv6Address schema.String
}

// NICFacts is what a data source tells of a NIC.
type NICFacts struct {
	ID, MAC, ProfileID schema.String
	IPAddresses        schema.List[string]
	Synced             schema.Bool
}

var nicFactsSchema = schema.Declare("", func(n *NICFacts) schema.Fields {
	return schema.Fields{
		schema.Attr(&n.ID, "id", "The NIC's id.", schema.Computed),
		schema.Attr(&n.MAC, "mac", "The MAC address.", schema.Computed),
		schema.Attr(&n.ProfileID, "vnic_profile_id", "The vNIC profile.", schema.Computed),
		schema.Attr(&n.IPAddresses, "ip_addresses", "The addresses that the guest reports for this NIC.", schema.Computed),
		schema.Attr(&n.Synced, "synced", "False while the running NIC lacks a change to its profile or network.", schema.Computed),
	}
})

// DataSource is data "zvirt_vm".
var DataSource = &lifecycle.DataSource[Details, engine]{
	Name: "zvirt_vm", Noun: "VM",
	Schema: schema.Declare("Finds a VM, as it runs now.", func(d *Details) schema.Fields {
		return slices.Concat(d.Attributes("VM"), d.attributes(), schema.Fields{
			schema.Attr(&d.ClusterID, "cluster_id", "The cluster. Narrows the lookup if set.", schema.Inherited, schema.UUID),
			schema.Attr(&d.DataCenterID, "datacenter_id", "The data center. Narrows the lookup if set.", schema.Inherited, schema.UUID),
			schema.Attr(&d.IPAddresses, "ip_addresses", "The addresses that the guest reports, IPv4 first.", schema.Computed),
			schema.Attr(&d.IPv4Address, "ipv4_address",
				"An IPv4 address that the guest reports for the first NIC by name, or null.", schema.Computed),
			schema.Attr(&d.IPv6Address, "ipv6_address", "As `ipv4_address`, for IPv6.", schema.Computed),
			schema.Attr(&d.NICs, "nic", "The NICs, by name.", nicFactsSchema, schema.Computed),
			schema.Attr(&d.DiskIDs, "disk_ids", "The attached disks.", schema.Computed),
		})
	}),
	Validate: func(config Details, d *schema.Diagnostics) { config.Validate(d) },
	Read:     readDetails,
}

func readDetails(ctx context.Context, e engine, config Details) (Details, error) {
	withHardware := func(ctx context.Context, id string) (*compute.VM, error) {
		return e.VMs.Get(ctx, id, compute.VMParts{Hardware: true})
	}
	vms, err := lookup.ByKey(ctx, config.Key, withHardware, e.VMs.Named)
	if err != nil {
		return Details{}, err
	}
	dataCenterOf, err := e.Clusters.DataCenterOf(ctx)
	vms = slices.DeleteFunc(vms, func(vm compute.VM) bool {
		return !lookup.Passes(config.ClusterID, vm.Cluster.RefID()) || !lookup.Passes(config.DataCenterID, dataCenterOf[vm.Cluster.RefID()])
	})
	found, err := lookup.Find(config.Query("VM", "Set cluster_id or datacenter_id."), vms, err, candidate)
	vm := &found
	if err == nil && !config.ID.IsKnown() {
		vm, err = withHardware(ctx, found.ID)
	}
	if err != nil {
		return Details{}, err
	}
	all, nics := nicsOf(vm.NICs.All()), map[string]NICFacts{}
	for name, nic := range all.Items() {
		nics[name] = NICFacts{nic.ID, nic.MAC, nic.ProfileID, nic.IPAddresses, nic.Synced}
	}
	own := all.Items()[first(all.Keys())]
	return Details{
		factsOf(vm), schema.NonZero(dataCenterOf[vm.Cluster.RefID()]), addressList(addressesOf(vm.NICs.All(), all.Keys())),
		schema.MapOf(nics), schema.SetOf(attachedIDs(vm)), own.reported(netip.Addr.Is4), own.reported(netip.Addr.Is6),
	}, nil
}

// Filter chooses among VMs.
type Filter struct{ NamePattern, ClusterID, Status, Tag schema.String }

func (f *Filter) attributes() schema.Fields {
	return schema.Fields{
		lookup.NamePattern(&f.NamePattern),
		schema.Attr(&f.ClusterID, "cluster_id", "Only VMs of this cluster.", schema.UUID),
		schema.Attr(&f.Status, "status", "Only VMs in this status, such as `up` or `down`."),
		schema.Attr(&f.Tag, "tag", "Only VMs with this tag, or one below it.", format.Name(50)),
	}
}

// find leaves out the recycle bin.
func (f Filter) find(ctx context.Context, e engine) (vms []compute.VM, err error) {
	if f.Tag.IsKnown() {
		vms, err = e.VMs.Tagged(ctx, f.Tag.Get())
	} else {
		vms, err = e.VMs.List(ctx)
	}
	return slices.DeleteFunc(vms, func(vm compute.VM) bool {
		name := client.Value(vm.Name)
		return recycle.Holds(name) || !lookup.MatchesPattern(f.NamePattern, name) ||
			!lookup.Passes(f.ClusterID, vm.Cluster.RefID()) || !lookup.Passes(f.Status, string(vm.Status))
	}), err
}

// Listing finds VMs for `terraform query`.
var Listing = &lifecycle.Listing[Filter, engine]{
	Resource: Resource, Noun: "VMs",
	Filter: schema.Declare("Lists VMs, but not those of a pool or in the recycle bin.", (*Filter).attributes),
	Find: func(ctx context.Context, e engine, filter Filter) ([]lookup.Candidate, error) {
		vms, err := filter.find(ctx, e)
		vms = slices.DeleteFunc(vms, func(vm compute.VM) bool { return vm.Pool != nil }) // a pool makes and deletes its own
		return lookup.Candidates(vms, candidate), err
	},
}
