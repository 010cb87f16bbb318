package migrate

import "slices"

// role is what an expression stands for, where that leads to something that 2.0 has changed.
type role uint8

const (
	unrelated  role = iota
	vmRole          // a VM, or the instances of one resource
	routerRole      // likewise
	nicsRole
	nicRole
	portRole
	gatewayRole
	addressRole // a fixed_ip or an external_fixed_ips
)

// referent is a role, and the name of the resource that it belongs to.
type referent struct {
	role     role
	resource string
}

// element is what a loop over the referent yields.
func (t referent) element() referent {
	switch t.role {
	case vmRole, routerRole:
		return t
	case nicsRole:
		return referent{nicRole, t.resource}
	default:
		return referent{}
	}
}

// follow converts the steps that are applied to a reference to t, and returns what it then stands for.
func (r *reference) follow(m *module, t referent) referent {
	for {
		next := r.advance(m, t)
		if next == t.role {
			return t
		}
		t.role = next
	}
}

// advance takes one step, and returns the role that it leads to, or that of t if there is none.
func (r *reference) advance(m *module, t referent) role {
	if t.role == vmRole || t.role == routerRole {
		r.selectInstance()
	}
	switch t.role {
	case vmRole:
		if r.step("nic") {
			return nicsRole
		}
	case nicsRole:
		if r.splatted {
			r.reportNICsOfEach()
		} else if r.selectNIC(m.soleNIC(t.resource)) {
			return nicRole
		}
	case nicRole:
		if r.step("sdn_port") {
			return portRole
		} else if r.step("name") {
			r.leave("%s no longer exists, since a NIC's name is now its key. "+
				"In a loop, write: for name, nic in VM.nic. Elsewhere, write the name or use keys(VM.nic)", r.source())
			return unrelated
		}
	case routerRole:
		if r.step("gateway") {
			return gatewayRole
		} else if child, moved := childKindOf(r.word(r.to + 1)); moved && r.step(child.block) {
			r.leave("%s no longer exists. Refer to the %s resources", r.source(), child.resource)
			return unrelated
		}
	case portRole, gatewayRole:
		if r.selectObject() && (r.step("fixed_ip") || r.step("external_fixed_ips")) {
			return addressRole
		}
	case addressRole:
		r.selectObject()
	case unrelated:
	}
	return t.role
}

func (r *reference) selectInstance() {
	switch {
	case r.isSplat(r.to):
		r.stepIntoEach()
	case r.word(r.to) == "[":
		r.to = r.closing(r.to+1) + 1
	case r.isIndex(r.to):
		r.to += 2
	}
}

// reportNICsOfEach is for VMS[*].nic, which is valid in 2.0 unless its elements are used as collections.
func (r *reference) reportNICsOfEach() {
	report := r.advise
	if r.word(r.from-2) == "flatten" || r.isIndex(r.to) || r.isSplat(r.to) {
		report = r.report
	}
	report(r.tokens[r.from].Range, "", `%s is now a list of maps. Write [*].nic["NAME"] for one NIC of each VM, `+
		`or flatten([for vm in VMS : values(vm.nic)]) for all of them`, r.source())
}

// selectObject handles what was a collection of at most one object and is now that object. It reports whether the
// reference then stands for the object.
func (r *reference) selectObject() bool {
	if r.splatted && r.word(r.to) == ")" {
		r.adviseOnStray(r.to - 1)
	}
	function, alone := r.caller()
	if function == "one" && alone {
		r.unwrap()
		return true
	}
	if _, ok := r.afterZero(r.to + 1); ok && function == "tolist" && alone {
		r.unwrap()
		function = ""
	}
	if end, ok := r.afterZero(r.to); ok {
		r.replace(r.to, end, "")
		r.to = end
		return true
	}
	looped := r.word(r.from-1) == "in" && r.word(r.to) != "." && r.word(r.to) != "["
	if r.isIndex(r.to) || looped || slices.Contains([]string{"tolist", "toset", "one", "length", "element"}, function) {
		r.leave("%s is now one object or null, not a collection. Use it directly, or add [*] to it for a list of none or one", r.source())
		return false
	}
	r.stepIntoEach()
	return true
}

// selectNIC handles what was a set of NICs and is now a map. It reports whether the reference then stands for one NIC.
func (r *reference) selectNIC(sole soleNIC) bool {
	function, alone := r.caller()
	listed := function == "tolist" && alone
	next := r.to
	if listed {
		next++
	}
	end, first := r.afterZero(next)
	named := func(i int) bool { return r.word(i) == "." && r.word(i+1) == "name" && r.plain(i-1, i+2) }
	afterSplat := next + 2
	if r.word(next) == "[" {
		afterSplat++
	}

	switch {
	case function == "one" && alone && named(r.to+1):
		r.wrap("keys", false)
		r.replace(r.to+1, r.to+3, "")
	case function == "one" && alone:
		r.wrap("values", false)
		r.from, r.to = r.from-2, r.to+1
		return true
	case first && sole.exists && named(end):
		r.wrap("keys", listed)
		r.replace(end, end+2, "")
	case first && sole.key != "":
		if listed {
			r.unwrap()
		}
		r.replace(next, end, "["+sole.key+"]")
		r.to = end
		return true
	case first && sole.exists:
		r.wrap("values", listed)
		r.to = end
		return true
	case r.isSplat(next) && sole.exists && r.word(afterSplat+1) != "name" && r.word(afterSplat+1) != "sdn_port":
		r.wrap("values", listed)
	case r.isIndex(next) || r.isSplat(next) || slices.Contains([]string{"tolist", "toset", "one", "element"}, function):
		// A set is ordered by all the values of its elements, which only the state has.
		r.leave(`%[1]s is now a map, and the manifest does not tell in which order 1.x listed its NICs. `+
			`Write %[1]s["NAME"] for one NIC, values(%[1]s) for all in order of name, or keys(%[1]s) for their names`, r.source())
	case r.word(r.to) == "[":
		r.to = r.closing(r.to+1) + 1
		return true
	}
	return false
}

// adviseOnStray points out the attribute at i if it is used as in 1.x. What it belongs to could not be traced.
func (r *reference) adviseOnStray(i int) {
	asList := r.isIndex(i+1) ||
		r.word(i+1) == ")" && (r.isIndex(i+2) || slices.Contains([]string{"tolist", "one"}, r.word(r.opening(i+1)-1)))
	at := r.tokens[i].Range
	switch name := r.word(i); {
	case name == "nic" && (asList || r.isSplat(i+1) || r.isSplat(i-4) || r.isSplat(i-3)):
		r.advise(at, "", "if this nic is a zvirt_vm's, it is now a map: "+
			`write nic["NAME"] for a position, without tolist, and values(nic) for a list`)
	case name == "nat_rule":
		r.advise(at, "", "if this nat_rule is a zvirt_router's, it no longer exists: refer to the zvirt_router_nat resources")
	case asList && slices.Contains([]string{"sdn_port", "fixed_ip", "gateway", "external_fixed_ips"}, name):
		r.advise(at, "", "if this %[1]s is a zvirt_vm's or a zvirt_router's, it is now one object or null: "+
			"write %[1]s without [0], tolist or one", name)
	}
}
