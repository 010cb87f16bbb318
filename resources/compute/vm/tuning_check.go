package vm

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/schema"
)

var cpuRange = regexp.MustCompile(`^(\^?)(\d{1,4})(?:-(\d{1,4}))?$`)

// cpusIn returns the CPUs of a set such as "4-7,^6", or none if it is malformed.
func cpusIn(set string) (cpus []int64) {
	var excluded []int64
	for part := range strings.SplitSeq(set, ",") {
		match := cpuRange.FindStringSubmatch(part)
		if match == nil {
			return nil
		}
		from, _ := strconv.ParseInt(match[2], 10, 64) // the pattern has only digits there
		to, _ := strconv.ParseInt(first([]string{match[3], match[2]}), 10, 64)
		if match[3] != "" && to <= from {
			return nil
		}
		for cpu := from; cpu <= to; cpu++ {
			if match[1] == "" {
				cpus = append(cpus, cpu)
			} else {
				excluded = append(excluded, cpu)
			}
		}
	}
	return slices.DeleteFunc(cpus, func(cpu int64) bool { return slices.Contains(excluded, cpu) })
}

func isCPUSet(set string) bool { return len(cpusIn(set)) > 0 }

// validateTuning holds the rules that need only the manifest.
func validateTuning(config Model, d *schema.Diagnostics) {
	for _, key := range config.Pinning.Keys() {
		if vCPU, err := strconv.ParseUint(key, 10, 16); err != nil || strconv.FormatUint(vCPU, 10) != key {
			d.Errorf(attr.Pinning, "Invalid vCPU", "The keys of cpu_pinning must be the numbers of vCPUs, "+
				"from 0 on, and one is %q.", key)
		}
	}
	if config.HugePages.IsKnown() && config.hasHugePagesProperty() {
		d.Errorf(attr.HugePages, contradiction, "Both hugepages and custom_properties set the page size. Remove the property.")
	}
	nodes, owners := config.NUMANodes.Items(), map[int64]bool{}
	for _, node := range nodes {
		if node.CPUs.IsKnown() && len(node.CPUs.Get()) == 0 {
			d.Errorf(attr.NUMANodes, contradiction, "Each of numa_nodes needs at least one vCPU in cpus.")
		}
		for _, cpu := range node.CPUs.Items() {
			if owners[cpu] {
				d.Errorf(attr.NUMANodes, contradiction, "vCPU %d is in two of numa_nodes. Give each vCPU one node.", cpu)
			}
			owners[cpu] = true
		}
		if node.TuneMode.Get() == preferredTuning && (len(nodes) > 1 || !node.HostNodes.IsUnknown() && len(node.HostNodes.Get()) != 1) {
			d.Errorf(attr.NUMANodes, contradiction, `tune_mode = "preferred" is only for a VM with one node, which has one of `+
				`host_nodes. Use "strict" or "interleave".`)
		}
	}
}

// validateTuningFit holds the rules that tie the tuning to the VM's size, hosts and devices. m has every setting that is known.
func validateTuningFit(m Model, d *schema.Diagnostics) {
	pins, nodes, policy := m.Pinning.Keys(), m.NUMANodes.Items(), m.PinningPolicy.Or(none)
	lacksCPU := func(vCPU int64) bool {
		return m.Sockets.IsKnown() && m.Cores.IsKnown() && m.Threads.IsKnown() && vCPU >= m.cpus()
	}
	for _, key := range pins {
		if vCPU, _ := strconv.ParseInt(key, 10, 64); lacksCPU(vCPU) { // validateTuning has seen the key
			d.Errorf(schema.At(attr.Pinning).Key(key), contradiction, "cpu_pinning has vCPU %d, and the VM's are 0 to %d. "+
				"Remove that pin, or give the VM more CPUs.", vCPU, m.cpus()-1)
		}
	}
	memory, isNodePinned := int64(0), false
	for _, node := range nodes {
		memory, isNodePinned = memory+node.Memory.Get(), isNodePinned || len(node.HostNodes.Get()) > 0
		if i := slices.IndexFunc(node.CPUs.Items(), lacksCPU); i >= 0 {
			d.Errorf(attr.NUMANodes, contradiction, "numa_nodes has vCPU %d, and the VM's are 0 to %d. "+
				"Remove it there, or give the VM more CPUs.", node.CPUs.Items()[i], m.cpus()-1)
		}
	}
	hosts := len(m.HostIDs.Get())
	for _, rule := range []struct {
		isBroken bool
		at       schema.Location
		text     string
	}{
		{m.Memory.IsKnown() && memory > m.Memory.Get(), attr.NUMANodes,
			"numa_nodes come to " + format.Bytes(memory) + ", more than memory. Make them smaller, or raise memory."},
		{m.HugePages.Get() > 0 && m.Memory.Get()%max(m.HugePages.Get(), 1) != 0, attr.HugePages,
			"memory is not a whole number of huge pages. Round it, or choose smaller pages."},
		{len(pins) > 0 && policy != none, attr.PinningPolicy,
			"With cpu_pinning_policy " + policy + ", the engine chooses the host CPUs. Remove cpu_pinning, or the policy."},
		{len(nodes) > 0 && policy == resizingPinning, attr.PinningPolicy,
			"With cpu_pinning_policy " + policy + ", the engine makes the NUMA nodes. Remove numa_nodes, or the policy."},
		{(len(pins) > 0 || isNodePinned) && hosts == 0 && !m.HostIDs.IsUnknown(), attr.HostIDs,
			"cpu_pinning and the host_nodes of numa_nodes need the hosts that they are for. Set placement_policy_host_ids."},
		{len(m.HostDevices.Get()) > 0 && hosts != 1 && !m.HostIDs.HasUnknown(), attr.HostIDs,
			"host_devices are those of one host. Put exactly that one in placement_policy_host_ids."},
		{m.USB.Get() && m.isHeadless(), attr.USB, "The engine takes USB from a headless VM. Set usb = false, or give it graphics."},
	} {
		if rule.isBroken {
			d.Errorf(rule.at, contradiction, "%s", rule.text)
		}
	}
}

func (m Model) isHeadless() bool { return m.Graphics.IsKnown() && len(m.Graphics.Get()) == 0 }

// tuning checks the VM as it will be, and then against its cluster and hosts.
func (q *inquiry) tuning(ctx context.Context) error {
	if !q.Changed(fittings, attr.Pinning, attr.PinningPolicy, attr.HugePages, attr.USB, attr.RNGSource, attr.HostIDs,
		attr.Memory, attr.Sockets, attr.Cores, attr.Threads) {
		return nil
	}
	goal := q.goal
	if goal.Graphics = q.Planned.Graphics; goal.Graphics.IsNull() && !q.Changed(attr.Graphics) {
		goal.Graphics = q.Prior.asRunning().Graphics
	}
	if q.Planned.USB.IsNull() {
		goal.USB = schema.Bool{}
	}
	if q.Planned.HugePages.IsNull() { // release 2.0.0 took any memory with the custom property
		goal.HugePages = schema.Int{}
	}
	if validateTuningFit(goal, q.Diagnostics); q.HasError() {
		return nil
	}
	if q.Changed(attr.Graphics) && goal.isHeadless() && q.Prior.USB.IsNull() && q.Prior.asRunning().USB.Get() {
		q.Warnf(attr.Graphics, "USB will be turned off", "The engine takes USB from VM %s once it is headless.", q.Prior.label(""))
	}
	if q.Changed(attr.RNGSource) && goal.RNGSource.Get() == "hwrng" && q.cluster != nil && !slices.Contains(q.cluster.RNGSources, "hwrng") {
		q.Errorf(attr.RNGSource, "The cluster lacks this source", `Cluster %q does not require "hwrng" of its hosts, so the engine `+
			`would drop it without a word. Use "urandom", or have an administrator add /dev/hwrng to the cluster.`, q.cluster.Name)
	}
	for _, hostID := range goal.HostIDs.Items() {
		if err := q.hostHas(ctx, hostID); client.UnlessGone(err) != nil {
			return err
		}
	}
	return q.unmanagedDevices(ctx)
}

// hostHas asks a placement host for the CPUs, nodes and devices that the tuning names. The engine leaves the CPUs unchecked until a start.
func (q *inquiry) hostHas(ctx context.Context, hostID string) error {
	const summary = "The host lacks what the VM names"
	if wanted := q.goal.HostDevices.Items(); len(wanted) > 0 && q.Changed(attr.HostDevices, attr.HostIDs) {
		devices, err := q.Hosts.Devices(ctx, hostID)
		if err != nil {
			return err
		}
		if lacking := without(wanted, devices...); len(lacking) > 0 {
			q.Errorf(attr.HostDevices, summary, "Host %s has no device %s. Its page in the portal lists their names.",
				hostID, schema.Join(lacking))
		}
	}
	if len(q.goal.Pinning.Keys())+len(q.goal.NUMANodes.Items()) == 0 || !q.Changed(attr.Pinning, attr.NUMANodes, attr.HostIDs) {
		return nil
	}
	nodes, err := q.Hosts.NUMANodes(ctx, hostID)
	if err != nil || len(nodes) == 0 {
		return err
	}
	for _, vCPU := range q.goal.Pinning.Keys() {
		cpus := cpusIn(q.goal.Pinning.Items()[vCPU])
		if i := slices.IndexFunc(cpus, func(cpu int64) bool {
			return !slices.ContainsFunc(nodes, func(node site.NUMANode) bool { return slices.Contains(node.CPUs, cpu) })
		}); i >= 0 {
			q.Errorf(schema.At(attr.Pinning).Key(vCPU), summary, "cpu_pinning names CPU %d, which host %s does not have. "+
				"Its CPUs are numbered from 0.", cpus[i], hostID)
		}
	}
	for _, virtual := range q.goal.NUMANodes.Items() {
		for _, index := range virtual.HostNodes.Items() {
			if !slices.ContainsFunc(nodes, func(node site.NUMANode) bool { return node.Index == index }) {
				q.Errorf(attr.NUMANodes, summary, "host_nodes names NUMA node %d, and host %s has %d, numbered from 0.", index,
					hostID, len(nodes))
			}
		}
	}
	return nil
}

// unmanagedDevices covers host devices that the state does not show.
func (q *inquiry) unmanagedDevices(ctx context.Context) error {
	if q.applying || q.Prior.ID.IsNull() || !q.Changed(attr.HostIDs, attr.ClusterID) ||
		!q.Prior.HostDevices.IsNull() || !q.Planned.HostDevices.IsNull() {
		return nil
	}
	have, err := readFittings(ctx, q.engine, q.Prior.ID.Get(), schema.FieldsOf(attr.HostDevices))
	if names := have.HostDevices.Items(); len(names) > 0 {
		q.Warnf(attr.HostIDs, "Host devices will be dropped", "When the placement hosts of VM %s change, the engine takes %s from it. "+
			"To keep devices, name them in host_devices.", q.Prior.label(""), schema.Join(names))
	}
	return client.UnlessGone(err)
}
