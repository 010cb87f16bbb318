package vm

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/schema"
)

// Facts is what the data sources tell of a VM.
type Facts struct {
	resources.Key
	ClusterID, TemplateID, HostID   schema.String
	Description, Comment, OSType    schema.String
	Status, PowerState              schema.String
	Memory, Sockets, Cores, Threads schema.Int
}

func (f *Facts) attributes() []*schema.Attribute {
	return []*schema.Attribute{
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

func factsOf(vm *client.VM) Facts {
	m := fromEngine(vm.Settings)
	observeRun(&m, vm)
	observeOrigin(&m, vm, Model{})
	return Facts{
		Key: resources.KeyOf(vm.ID, m.Name.Get()), ClusterID: m.ClusterID, TemplateID: m.TemplateID, HostID: m.HostID,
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
}

// NICFacts is what a data source tells of a NIC.
type NICFacts struct {
	ID, MAC, ProfileID schema.String
	IPAddresses        schema.List[string]
}

var nicFactsSchema = schema.Declare("", func(n *NICFacts) []*schema.Attribute {
	return []*schema.Attribute{
		schema.Attr(&n.ID, "id", "The NIC's id.", schema.Computed),
		schema.Attr(&n.MAC, "mac", "The MAC address.", schema.Computed),
		schema.Attr(&n.ProfileID, "vnic_profile_id", "The vNIC profile.", schema.Computed),
		schema.Attr(&n.IPAddresses, "ip_addresses", "The addresses that the guest reports for this NIC.", schema.Computed),
	}
})

// DataSource is data "zvirt_vm".
var DataSource = &resources.DataSource[Details]{
	Name: "zvirt_vm", Noun: "VM",
	Schema: schema.Declare("Finds a VM, as it runs now.", func(d *Details) []*schema.Attribute {
		return slices.Concat(d.Attributes("VM"), d.attributes(), []*schema.Attribute{
			schema.Attr(&d.ClusterID, "cluster_id", "The cluster. Narrows the lookup if set.", schema.Inherited, schema.UUID),
			schema.Attr(&d.DataCenterID, "datacenter_id", "The data center. Narrows the lookup if set.", schema.Inherited, schema.UUID),
			schema.Attr(&d.IPAddresses, "ip_addresses", "The addresses that the guest reports, IPv4 first.", schema.Computed),
			schema.Attr(&d.NICs, "nic", "The NICs, by name.", nicFactsSchema, schema.Computed),
			schema.Attr(&d.DiskIDs, "disk_ids", "The attached disks.", schema.Computed),
		})
	}),
	Validate: func(config Details, d *schema.Diagnostics) { config.Validate(d) },
	Read:     readDetails,
}

func readDetails(ctx context.Context, engine *resources.Engine, config Details) (Details, error) {
	withHardware := func(ctx context.Context, id string) (*client.VM, error) {
		return engine.VM(ctx, id, client.VMParts{Hardware: true})
	}
	vms, err := resources.ByKey(ctx, config.Key, withHardware, engine.VMsNamed)
	if err != nil {
		return Details{}, err
	}
	dataCenterOf, err := engine.DataCenterOfClusters(ctx)
	if err != nil {
		return Details{}, err
	}
	found, err := resources.Find(config.Lookup("VM", "Set cluster_id or datacenter_id."), slices.DeleteFunc(vms, func(vm client.VM) bool {
		return !resources.Passes(config.ClusterID, vm.Cluster.RefID()) || !resources.Passes(config.DataCenterID, dataCenterOf[vm.Cluster.RefID()])
	}), candidate)
	vm := &found
	if err == nil && !config.ID.IsKnown() {
		vm, err = withHardware(ctx, found.ID)
	}
	if err != nil {
		return Details{}, err
	}
	nics := map[string]NICFacts{}
	for name, nic := range nicsOf(vm.NICs.All()).Items() {
		nics[name] = NICFacts{nic.ID, nic.MAC, nic.ProfileID, nic.IPAddresses}
	}
	return Details{factsOf(vm), schema.NonZero(dataCenterOf[vm.Cluster.RefID()]), addressList(addressesOf(vm.NICs.All())), schema.MapOf(nics), schema.SetOf(attachedIDs(vm))}, nil
}

// Filter chooses among VMs.
type Filter struct{ NamePattern, ClusterID, Status, Tag schema.String }

func (f *Filter) attributes() []*schema.Attribute {
	return []*schema.Attribute{
		resources.NamePattern(&f.NamePattern),
		schema.Attr(&f.ClusterID, "cluster_id", "Only VMs of this cluster.", schema.UUID),
		schema.Attr(&f.Status, "status", "Only VMs in this status, such as `up` or `down`."),
		schema.Attr(&f.Tag, "tag", "Only VMs with this tag, or one below it.", resources.Name(50)),
	}
}

// find leaves out the recycle bin.
func (f Filter) find(ctx context.Context, engine *resources.Engine) (vms []client.VM, err error) {
	if f.Tag.IsKnown() {
		vms, err = engine.VMsTagged(ctx, f.Tag.Get())
	} else {
		vms, err = engine.VMs(ctx)
	}
	return slices.DeleteFunc(vms, func(vm client.VM) bool {
		name := client.Value(vm.Name)
		return recycle.Holds(name) || !resources.MatchesPattern(f.NamePattern, name) ||
			!resources.Passes(f.ClusterID, vm.Cluster.RefID()) || !resources.Passes(f.Status, string(vm.Status))
	}), err
}

// Listing finds VMs for `terraform query`.
var Listing = &resources.Listing[Filter]{
	Resource: Resource, Noun: "VMs", Filter: schema.Declare("Lists VMs, but not those in the recycle bin.", (*Filter).attributes),
	Find: func(ctx context.Context, engine *resources.Engine, filter Filter) ([]resources.Candidate, error) {
		vms, err := filter.find(ctx, engine)
		return resources.Candidates(vms, candidate), err
	},
}
